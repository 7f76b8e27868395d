// The command card: the menus of the game's mods, and the rally points.

import { icons, keys } from "../assets.js";
import { ART, icon } from "../draw/art.js";
import { artOfShape, theme } from "../draw/theme.js";
import { canCommand, colourOf, game, ownFaction } from "../game.js";
import { give } from "../input/pending.js";
import { rallyOf, setRally } from "../input/rally.js";
import { pressAction, tool } from "../input/tool.js";
import { place } from "../place.js";
import { button, byId, make, meter, onClick, rebuild, setText, show } from "./dom.js";

/** @import {Art} from "../draw/art.js" */
/** @import {Tool} from "../input/tool.js" */
/** @import {Action, Menu} from "../wire.js" */

/** The page of rally points, which no menu's name can be taken for. */
export const RALLY = Symbol();

/** @type {string | typeof RALLY | undefined} */
let open;

/** @param {string | typeof RALLY} page */
export function toggleCard(page) {
  // With no rally point in hand, its key takes one up, even if the page was left open.
  open = open === page && (page !== RALLY || tool.held?.yard) ? undefined : page;
  tool.held = open === RALLY ? rallyTools()[0] : undefined;
}

/** Opens the menu or presses the action that has a key. @param {string} key @param {boolean} shift @returns {boolean} whether one has */
export function pressCardKey(key, shift) {
  const menus = canCommand() && !place.onMap ? game.status.menus : [];
  const opened = menus.find((menu) => menu.key === key);
  if (opened) {
    toggleCard(opened.name);
    return true;
  }
  for (const menu of menus.toSorted((a, b) => Number(b.name === open) - Number(a.name === open))) {
    const action = menu.actions.find((a) => a.key === key);
    if (!action) continue;
    pressAction(menu.name, action, shift);
    return true;
  }
  return false;
}

onClick("rally-tab", () => toggleCard(RALLY));
onClick("clear-queue", () => give("clear", { planet: place.planet, menu: open }, { text: "clear the queues" }));
onClick("clear-rally", () => {
  if (tool.held?.yard) setRally(tool.held.yard);
  tool.held = undefined;
});

export function updateCard() {
  const { menus, yards, rallies } = game.status;
  // A rally point is carried across the map, to be put down on another planet.
  if (!canCommand() || (place.onMap && !tool.held?.yard)) tool.held = undefined;
  show("card", canCommand() && (menus.length || yards.length));
  show("rally-tab", yards.length);
  byId("rally-tab").ariaPressed = String(open === RALLY);
  const tabs = rebuild("menu-tabs", menus.map(({ name, key }) => [name, key]), () => menus.map(tab)).children;
  menus.forEach(({ name }, i) => (tabs[i].ariaPressed = String(name === open)));
  listKeys(menus);

  const menu = menus.find(({ name }) => name === open);
  show("card-page", menu || (open === RALLY && yards.length));
  if (menu) updateActions(menu);
  else if (open === RALLY) rebuild("card-tiles", [place.planet, ownFaction(), yards, rallies], rallyTiles);
  for (const element of byId("card-tiles").children) element.ariaPressed = String(element.getAttribute("name") === tool.held?.name);
  const queues = menu?.queues ?? [];
  rebuild("card-queues", queues, () => queues.map(({ text, progress }) => make("li", "", Object.assign(make("span", "", text), { title: text }), meter(progress))));
  setText("card-hint", hint(menu));
  show("clear-rally", tool.held?.yard && rallyOf(tool.held.yard));
  show("clear-queue", menu?.clearable);
}

/** @param {string} key */
function keycap(key) {
  return key && make("kbd", "", key.toUpperCase());
}

/** @param {Menu} menu */
function tab({ name, key }) {
  return Object.assign(button("", () => toggleCard(name), name, keycap(key)), { name });
}

/** Tells of the menus' keys in the help. @param {Menu[]} menus */
function listKeys(menus) {
  const listed = menus.flatMap((menu) => [[menu.key, `The ${menu.name} menu`], ...menu.actions.map((a) => [a.key, a.name])]).filter(([key]) => key);
  rebuild("menu-keys", listed, () => listed.flatMap(([key, name]) => [make("dt", "", keycap(key)), make("dd", "", name)]));
}

/** @param {Menu} [menu] */
function hint(menu) {
  const { yard, action, name } = tool.held ?? {};
  if (yard) return `Click where new ships from ${name} should gather, here or on another planet. Right click cancels.`;
  if (!action) return menu?.hint ?? "";
  const how = action.grid ? "Click, or drag for a row." : "Click a place.";
  return `${action.hint} ${how} ${action.grid && action.preview ? `${keys.turn.toUpperCase()} turns, right` : "Right"} click cancels.`;
}

/**
 * @param {string} name
 * @param {Art} art
 * @param {string} colour
 * @param {string} note
 * @param {(event: MouseEvent) => void} press
 */
function tile(name, art, colour, note, press) {
  return Object.assign(button("tile", press, icon(art, colour), make("span", "", name), make("small", "", note)), { name });
}

/** What changes by the second is set in place, so that a button is not replaced under a click. @param {Menu} menu */
function updateActions({ name: menu, actions }) {
  const lasting = actions.map((a) => [a.name, a.key, a.class, a.shape, a.colour]);
  const tiles = rebuild("card-tiles", [menu, ownFaction(), lasting], () => actions.map((action, i) => actionTile(menu, action, i))).children;
  actions.forEach(({ hint: title, cost, disabled }, i) => {
    tiles[i].classList.toggle("dear", Boolean(disabled));
    tiles[i].setAttribute("title", `${title} ${disabled}`.trim());
    setText(tiles[i].children[2], cost || disabled);
  });
}

/** @param {string} menu @param {Action} action @param {number} i its place there */
function actionTile(menu, action, i) {
  const art = icons.get(action.name) ?? theme.art[game.world.classes.findIndex((c) => c.name === action.class)] ?? artOfShape(action.shape);
  const colour = action.colour ? `#${action.colour.toString(16).padStart(6, "0")}` : colourOf(ownFaction());
  const latest = () => game.status.menus.find(({ name }) => name === menu)?.actions[i] ?? action;
  const element = tile(action.name, art, colour, "", (event) => pressAction(menu, latest(), event.shiftKey));
  element.append(keycap(action.key));
  return element;
}

/** @returns {Tool[]} one for each rally point that can be set on this planet */
function rallyTools() {
  const from = place.planet;
  return game.status.yards.map(({ name }) => ({ verb: "rally", name: name || game.world.planets[from].name, yard: { from, name } }));
}

function rallyTiles() {
  return rallyTools().map((held, i) => {
    const rally = held.yard && rallyOf(held.yard);
    const note = !rally ? "not set" : rally.planet === place.planet ? "here" : `on ${game.world.planets[rally.planet].name}`;
    const art = held.yard?.name ? artOfShape(game.status.yards[i].shape) : ART.flag;
    return tile(held.name, art, colourOf(ownFaction()), note, () => (tool.held = held));
  });
}
