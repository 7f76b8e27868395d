// How this match's factions, classes and shapes look.

import { icons, sprites } from "../assets.js";
import { colourOf, game } from "../game.js";
import { CUSTOM, NOBODY } from "../wire.js";
import { ART, artOfClasses } from "./art.js";
import { FIRST_CUSTOM, inkOf, loadAtlas, Picture, Shape } from "./sprites.js";

/** @import {Art, Layer} from "./art.js" */

export const Ink = {
  white: inkOf("#ffffff"),
  black: inkOf("#000000"),
  fire: inkOf("#ff9a3c"),
  flash: inkOf("#fff0c8"),
  danger: inkOf("#ff6a4d"),
  wormhole: inkOf("#8f7bff"),
  ally: inkOf("#7be0a0"),
  patrol: inkOf("#ffd166"),
  rock: inkOf("#9a9088"),
  route: inkOf("#6f86ad"),
  shield: inkOf("#8fe3ff"),
};

/** By the kind of effect. */
export const EFFECT_INKS = ["#6fb7ff", "#ffe14d", "#ff9a3c", "#c78bff", "#ff6a4d", "#7be0a0", "#ffffff"].map(inkOf);

/** By the name of an order. The list of orders in hud.css has the same colours. @type {Record<string, number>} */
const ORDER_INKS = { attack: Ink.danger, attack_move: Ink.danger, travel: Ink.wormhole, patrol: Ink.patrol, escort: Ink.ally };

/** @param {string} order */
export function orderInk(order) {
  return ORDER_INKS[order] ?? Ink.white;
}

export const theme = {
  /** By faction. @type {number[]} */
  inks: [],
  /** By class, for panels. @type {Art[]} */
  art: [],
  /** By class. @type {number[]} */
  pictures: [],
  /** The mods' own pictures, for panels and as sprites. @type {Art[]} */
  custom: [],
  /** @type {number[]} */
  customSprites: [],
};

export function loadTheme() {
  theme.inks = game.world.factions.map((faction) => inkOf(faction.colour));
  const { classes, pictures } = game.world;
  /** @type {Layer[][]} */
  const custom = pictures.map((fills) => (fills ?? []).map(({ path, tint, white }) => [path, tint / 100, white / 100]));
  const numbers = loadAtlas(custom, [...sprites.values()]);
  const numberOf = new Map([...sprites.keys()].map((name, i) => [name, numbers[i]]));
  const suited = artOfClasses(classes);
  theme.art = classes.map(({ name }, i) => icons.get(name) ?? sprites.get(name) ?? ART[suited[i]]);
  theme.pictures = classes.map(({ name }, i) => numberOf.get(name) ?? Picture[suited[i]]);
  const named = pictures.map((fills) => fills?.[0]?.sprite);
  theme.custom = named.map((name, i) => sprites.get(name) ?? custom[i]);
  theme.customSprites = named.map((name, i) => numberOf.get(name) ?? FIRST_CUSTOM + i);
}

/** In the order of Shape in marker.go. */
const SHAPE_SPRITES = [Picture.dot, Picture.diamond, Picture.square, Picture.star, Shape.ring, Shape.bubble];

/** @param {number} shape of a marker or an action */
export function spriteOfShape(shape) {
  return theme.customSprites[shape - CUSTOM] ?? SHAPE_SPRITES[shape] ?? Picture.dot;
}

/** The picture of a button. @param {number} shape */
export function artOfShape(shape) {
  return theme.custom[shape - CUSTOM] ?? [ART.star, ART.diamond, ART.square][shape] ?? ART.star;
}

/** @param {number} faction which may be nobody */
export function factionInk(faction) {
  return theme.inks[faction] ?? inkOf(colourOf(NOBODY));
}

/**
 * Half the side of a ship's sprite, in units. Far ships shrink more slowly than the ground, so
 * that they can still be seen.
 * @param {number} radius of its class
 * @param {number} zoom
 */
export function shipSize(radius, zoom) {
  return Math.max(1.35 * radius + 3.5, (4 + 0.5 * Math.min(radius, 10)) / zoom ** 0.6);
}
