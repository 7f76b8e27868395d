// The command card: the build menu, the craft menu, the rally points and a game's own actions.

import { artOfPart, icon } from "../draw/art.js";
import { theme } from "../draw/theme.js";
import { canCommand, colourOf, game, ownFaction } from "../game.js";
import { middleOf } from "../ground.js";
import { acknowledge, command } from "../input/orders.js";
import { rallyOf, setRally } from "../input/rally.js";
import { act, tool } from "../input/tool.js";
import { place, planetCamera } from "../place.js";
import { button, byId, make, onClick, rebuild, setText, show } from "./dom.js";
import { notify } from "./notices.js";

/** @import {Tool} from "../input/tool.js" */
/** @import {Offer, Stack, Station} from "../wire.js" */

const PAGES = { build: buildTiles, craft: craftTiles, rally: rallyTiles, actions: actionTiles };

/** @type {keyof typeof PAGES | undefined} */
let open;

/** @param {keyof typeof PAGES} page */
export function toggleCard(page) {
  // With no rally point in hand, its key takes one up, even if the page was left open.
  const closes = open === page && (page !== "rally" || tool.held?.yard);
  open = closes || byId(`${page}-tab`).hidden ? undefined : page;
  tool.held = open === "rally" ? rallyTools()[0] : undefined;
}

const pages = /** @type {(keyof typeof PAGES)[]} */ (Object.keys(PAGES));
for (const page of pages) onClick(`${page}-tab`, () => toggleCard(page));
onClick("clear-queue", () => {
  for (const { cell, queue } of stations()) if (queue.length) command("craft", { cell, product: queue[0].item, count: 0 });
});
onClick("clear-rally", () => {
  if (tool.held?.yard) setRally(tool.held.yard);
  tool.held = undefined;
});

export function updateCard() {
  const { economy, actions } = game.world;
  const rallies = rallyTools();
  // A rally point is carried across the map, to be put down on another planet.
  if (!canCommand() || (place.onMap && !tool.held?.yard)) tool.held = undefined;
  show("card", canCommand() && (economy || actions.length || rallies.length));
  show("rally-tab", rallies.length);
  show("build-tab", economy);
  show("craft-tab", economy);
  show("actions-tab", actions.length);
  for (const page of pages) byId(`${page}-tab`).ariaPressed = String(page === open);
  show("card-page", open);
  if (!open) return;

  const offers = (open === "build" ? economy?.blueprints : open === "craft" ? economy?.recipes : []) ?? [];
  const tiles = rebuild("card-tiles", [open, ownFaction(), open === "rally" && [rallies, game.status.rallies]], PAGES[open]).children;
  offers.forEach((offer, i) => tiles[i].classList.toggle("dear", !affordable(offer)));
  for (const element of tiles) element.ariaPressed = String(element.getAttribute("name") === tool.held?.name);
  show("clear-rally", tool.held?.yard && rallyOf(tool.held.yard));
  setText("card-hint", hint());
  show("clear-queue", open === "craft" && stations().some((s) => s.queue.length));
}

function stations() {
  return game.status.holdings?.stations ?? [];
}

/** @param {Stack[]} stacks */
function list(stacks) {
  return stacks.map(({ item, count }) => `${count} ${item}`).join(", ");
}

/** @param {string} item */
function inStock(item) {
  return game.status.holdings?.stock.find((stack) => stack.item === item)?.count ?? 0;
}

/** @param {Offer} offer */
function affordable({ name, cost }) {
  return (open === "build" && inStock(`${name} kit`) > 0) || cost.every(({ item, count }) => inStock(item) >= count);
}

function hint() {
  if (open === "craft") {
    if (!stations().length) return "Build a station on this planet to craft.";
    const lines = stations().slice(0, 4).map(({ queue, powered, progress }) =>
      !queue.length ? "Idle" : `${list(queue)} · ${powered ? `${Math.round(100 * progress)}%` : "no power"}`);
    return [...lines, "Click for one, Shift-click for five."].join("\n");
  }
  if (tool.held?.yard) return `Click where new ships from ${tool.held.name} should gather, here or on another planet. Right click cancels.`;
  if (!tool.held || tool.held.verb === "order") return open === "build" ? "Foundations go on the ground, and the rest on top." : "";
  if (tool.held.verb === "act") return game.world.actions.find((a) => a.name === tool.held?.name)?.hint ?? "";
  if (tool.held.verb !== "build") return `Click a part of yours to ${tool.held.verb} it, or drag for a row. Right click cancels.`;
  return "Click, or drag for a row. R turns, right click cancels.";
}

/**
 * @param {string} name
 * @param {Node} picture
 * @param {string} note
 * @param {(event: MouseEvent) => void} action
 */
function tile(name, picture, note, action) {
  const element = button("tile", action, picture, make("span", "", name), make("small", "", note));
  element.setAttribute("name", name);
  return element;
}

/** @param {Tool["verb"]} verb @param {string} name */
function toolToggler(verb, name) {
  return () => (tool.held = tool.held?.name === name ? undefined : { verb, name });
}

function buildTiles() {
  const colour = colourOf(ownFaction());
  const tiles = (game.world.economy?.blueprints ?? []).map(({ name, cost, power }) => {
    const element = tile(name, icon(artOfPart(name), colour), list(cost), toolToggler("build", name));
    if (power) element.title = `${power > 0 ? "Gives" : "Uses"} ${Math.abs(power)} power`;
    return element;
  });
  return [
    ...tiles,
    tile("repair", icon("wrench", "#dbe4f2"), "", toolToggler("repair", "repair")),
    tile("demolish", icon("cross", "#ff6a4d"), "", toolToggler("demolish", "demolish")),
  ];
}

function craftTiles() {
  return (game.world.economy?.recipes ?? []).map(({ name, cost, seconds }) => {
    const ship = theme.art[game.world.classes.findIndex((c) => c.name === name)];
    const element = tile(ship ? name : `${name} kit`, icon(ship ?? artOfPart(name), colourOf(ownFaction())), list(cost), (event) => craft(name, event.shiftKey ? 5 : 1));
    element.title = `Takes ${seconds} s`;
    return element;
  });
}

/** @param {Station} station */
function backlog(station) {
  return station.queue.reduce((sum, stack) => sum + stack.count, station.powered ? 0 : 0.5);
}

/**
 * Gives the work to the station that has least to do.
 * @param {string} product
 * @param {number} count
 */
function craft(product, count) {
  const [station] = stations().toSorted((a, b) => backlog(a) - backlog(b));
  if (!station) {
    notify("You have no station on this planet.", true);
    return;
  }
  command("craft", { cell: station.cell, product, count });
  acknowledge("craft", middleOf({ x: station.cell[0], y: station.cell[1] }));
}

/** @returns {Tool[]} one for each rally point that can be set on this planet */
function rallyTools() {
  const { controls, planets } = game.world;
  const from = place.planet;
  return [
    ...(controls.rally ? [{ name: planets[from].name, yard: { from } }] : []),
    ...(controls.station_rally ? stations() : []).map(({ cell }, i) => ({ name: `station ${i + 1}`, yard: { from, station: cell } })),
  ].map((rally) => ({ verb: "rally", ...rally }));
}

function rallyTiles() {
  return rallyTools().map((held) => {
    const rally = held.yard && rallyOf(held.yard);
    const note = !rally ? "not set" : rally.planet === place.planet ? "here" : `on ${game.world.planets[rally.planet].name}`;
    return tile(held.name, icon(held.yard?.station ? "station" : "flag", colourOf(ownFaction())), note, () => (tool.held = held));
  });
}

function actionTiles() {
  return game.world.actions.map(({ name, hint: title, aimed }) => {
    const atOnce = () => {
      act(name, planetCamera);
      notify(`${name}: ordered.`);
    };
    return Object.assign(tile(name, icon("star", colourOf(ownFaction())), "", aimed ? toolToggler("act", name) : atOnce), { title });
  });
}
