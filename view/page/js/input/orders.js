// Orders to ships. Each leaves a mark on the screen at once, long before its turn comes back.

import { fleet } from "../fleet.js";
import { canCommand, game, isEnemy, ownFaction } from "../game.js";
import { cellAt, middleOf, topAt } from "../ground.js";
import { ask } from "../link.js";
import { notify } from "../panels/notices.js";
import { place, planetCamera } from "../place.js";
import { selection } from "../selection.js";
import { SHIP } from "../wire.js";
import { mouthAt } from "../wormholes.js";

/** @import {Point} from "../camera.js" */

const ORDER_MARK_MS = 900;
const TRAVEL_MARK_MS = 1400;

/** @type {(Point & {kind: string, part: string, rotation: number, born: number})[]} */
let given = [];

/** @type {{from: number, to: number, born: number}[]} */
let sent = [];

/**
 * @param {string} kind
 * @param {Point} at
 * @param {string} [part] the name of the part that is to be built there
 * @param {number} [rotation]
 */
export function acknowledge(kind, at, part = "", rotation = 0) {
  given.push({ x: at.x, y: at.y, kind, part, rotation, born: performance.now() });
}

/**
 * @template {{born: number}} T
 * @param {T[]} list
 * @param {number} life in milliseconds
 */
function aged(list, life) {
  return list.map((item) => ({ ...item, age: (performance.now() - item.born) / life })).filter((item) => item.age < 1);
}

/** The orders just given on the planet, each with an age from 0 to 1. */
export function orderMarks() {
  return (given = aged(given, ORDER_MARK_MS));
}

/** The travel orders just given, each with an age from 0 to 1. */
export function travelMarks() {
  return (sent = aged(sent, TRAVEL_MARK_MS));
}

/**
 * Gives one of the game's commands, as a line of a commands file has it, for the planet that is shown.
 * @param {string} name
 * @param {object} fields
 */
export function command(name, fields) {
  ask("command", { command: { [name]: { planet: game.world.planets[place.planet].name, ...fields } } });
}

/** The selected ships that the player can command. */
export function ownRows() {
  const own = ownFaction();
  return canCommand() ? selection.rows().filter((row) => fleet.get(row, SHIP.faction) === own) : [];
}

export function ownIds() {
  return ownRows().map((row) => fleet.get(row, SHIP.id) >>> 0);
}

/** How far from a ship a click still means it, in units. */
export function pickReach() {
  return Math.max(12, 12 / planetCamera.zoom);
}

/**
 * Does what a right click there means: attack, travel or move.
 * @param {Point} at
 */
export function orderAt(at) {
  const ships = ownIds();
  if (!ships.length) return;
  const target = fleet.nearest(at, pickReach(), (row) => isEnemy(fleet.get(row, SHIP.faction)));
  const part = topAt(cellAt(at));
  const wormhole = mouthAt(at);
  if (target >= 0) {
    command("attack", { ships, target: fleet.get(target, SHIP.id) >>> 0 });
    acknowledge("attack", fleet.position(target));
  } else if (part && isEnemy(part.faction)) {
    ask("strike", { planet: place.planet, ships, cell: [part.x, part.y, part.level] });
    acknowledge("attack", middleOf(part));
  } else if (wormhole) {
    travel(place.planet, wormhole.to);
    acknowledge("travel", wormhole);
  } else {
    const to = onPlanet(at);
    command("move", { ships, to: [to.x, to.y] });
    acknowledge("move", to);
  }
}

/**
 * The nearest place in whole units that is on the planet.
 * @param {Point} at
 */
export function onPlanet(at) {
  const scale = Math.min(1, (game.world.radius - 2) / Math.hypot(at.x, at.y));
  return { x: Math.round(at.x * scale), y: Math.round(at.y * scale) };
}

/**
 * Sends the selected ships, or where none are selected all the warships that the player has there.
 * @param {number} from
 * @param {number} to
 */
export function travel(from, to) {
  if (!canCommand() || from === to) return;
  const ships = from === place.planet ? ownIds() : [];
  const { name } = game.world.planets[to];
  if (ships.length) command("travel", { ships, to: name });
  else ask("dispatch", { planet: from, to });
  selection.groupsTravel(from, to, (id) => !ships.length || selection.ids.has(id));
  sent.push({ from, to, born: performance.now() });
  if (ships.length) notify(`${ships.length === 1 ? "1 ship sets" : `${ships.length} ships set`} out for ${name}.`);
}

export function stop() {
  const rows = ownRows();
  if (!rows.length) return;
  command("stop", { ships: ownIds() });
  acknowledge("stop", fleet.position(rows[rows.length >> 1]));
}
