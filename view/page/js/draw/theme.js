// How this match's factions and classes look.

import { colourOf, game } from "../game.js";
import { NOBODY } from "../wire.js";
import { artOfClasses } from "./art.js";
import { inkOf, Picture } from "./sprites.js";

/** @import {ArtName} from "./art.js" */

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
  ore: inkOf("#97876c"),
  tree: inkOf("#2f6b4c"),
};

/** By the name of an order. The list of orders in hud.css has the same colours. @type {Record<string, number>} */
const ORDER_INKS = { attack: Ink.danger, attack_move: Ink.danger, travel: Ink.wormhole, patrol: Ink.patrol, escort: Ink.ally };

/** @param {string} order */
export function orderInk(order) {
  return ORDER_INKS[order] ?? Ink.white;
}

export const theme = {
  /** By faction. @type {number[]} */
  inks: [],
  /** By class. @type {ArtName[]} */
  art: [],
  /** By class. @type {number[]} */
  pictures: [],
};

export function loadTheme() {
  theme.inks = game.world.factions.map((faction) => inkOf(faction.colour));
  theme.art = artOfClasses(game.world.classes);
  theme.pictures = theme.art.map((name) => Picture[name]);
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
