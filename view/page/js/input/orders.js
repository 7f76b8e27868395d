// Orders to ships.

import { fleet } from "../fleet.js";
import { canCommand, game, isEnemy, ownFaction } from "../game.js";
import { partAt } from "../markers.js";
import { notify } from "../panels/notices.js";
import { place, planetCamera } from "../place.js";
import { selection } from "../selection.js";
import { SHIP } from "../wire.js";
import { mouthAt } from "../wormholes.js";
import { give, refuseOrders } from "./pending.js";

/** @import {Point} from "../camera.js" */
/** @import {Plan, Token} from "../wire.js" */

/** How orders to a place are given. */
export const manner = { formation: false };

/**
 * One of the game's commands, as a line of a commands file has it, for the planet that is shown.
 * @param {string} name
 * @param {object} fields
 */
function line(name, fields) {
  return { [name]: { planet: game.world.planets[place.planet].name, ...fields } };
}

/** The selected ships on this planet that the player can command. */
function ownRows() {
  const own = ownFaction();
  return canCommand() ? selection.rows().filter((row) => fleet.get(row, SHIP.faction) === own) : [];
}

/** The plans of the selected ships that the player can command. Without queues, those are on this planet. */
export function ownPlans() {
  return selection.plans().filter((plan) => canCommand() && plan.faction === ownFaction() && (game.world.controls.queue || !isAway(plan)));
}

/** @param {Plan} plan */
function isAway({ planet, inWormhole }) {
  return planet !== place.planet || inWormhole;
}

/** The ids of the selected ships to command. If some may be away, the server picks them out of the whole selection. */
export function ownIds() {
  const away = selection.reported()
    ? ownPlans().some(isAway)
    : canCommand() && game.world.controls.queue && selection.rows().length < selection.ids.size;
  return (away ? [...selection.ids] : ownRows().map((row) => fleet.get(row, SHIP.id))).map((id) => id >>> 0);
}

/** How far from a ship a click still means it, in units. */
export function pickReach() {
  return Math.max(12, 12 / planetCamera.zoom);
}

/**
 * How an order is shown while it is pending.
 * @param {string} name
 * @param {Point} [at] on the planet that is shown
 */
export function tokenOf(name, at) {
  return { kind: name, text: name.replace("_", "-"), ...(at && { planet: place.planet, x: at.x, y: at.y }) };
}

/**
 * Asks for something of the selected ships.
 * @param {string} verb
 * @param {object} details
 * @param {boolean} queue
 * @param {Partial<Token> & {text: string}} token
 */
function askShips(verb, details, queue, token) {
  const ships = ownIds();
  if (ships.length) give(verb, { planet: place.planet, ships, queue: queue && game.world.controls.queue, ...details }, token);
  if (ownPlans().some((plan) => plan.inWormhole)) notify("Ships that are inside a wormhole miss this order.", true);
}

/**
 * Gives the selected ships one of the game's commands. The server names the ships, and the planets that they are on.
 * @param {string} name
 * @param {object} fields
 * @param {boolean} [queue]
 * @param {Point} [at] where it is marked
 */
function order(name, fields, queue = false, at = undefined) {
  askShips("order", { command: line(name, fields) }, queue, tokenOf(name, at));
}

/**
 * Does what a right click there means: attack, travel, escort or move.
 * @param {Point} at
 * @param {boolean} queue
 * @param {number} [rough] for a click on the minimap, how far off it can be; no single ally can be meant then
 */
export function orderAt(at, queue, rough = 0) {
  if (refuseOrders() || !ownIds().length || attackAt(at, queue)) return;
  const wormhole = mouthAt(at, rough);
  if (wormhole) travel(place.planet, wormhole.to, queue);
  else if (rough || !escortAt(at, queue, (row) => game.world.classes[fleet.get(row, SHIP.class)].speed > 0)) sendTo("move", at, queue);
}

/**
 * Gives an order that was chosen by its key or button, and then aimed with a click.
 * @param {string} name
 * @param {Point} at
 * @param {boolean} queue
 * @returns {boolean} false if the click missed
 */
export function aimOrder(name, at, queue) {
  if (name === "escort") {
    if (escortAt(at, queue, () => true)) return true;
    notify("Click a ship of your team that is not selected.", true);
    return false;
  }
  if (name !== "attack_move" || !attackAt(at, queue)) sendTo(name, at, queue);
  return true;
}

/** @param {Point} at @param {boolean} queue @returns {boolean} whether an enemy is there */
function attackAt(at, queue) {
  const target = fleet.nearest(at, pickReach(), (row) => isEnemy(fleet.get(row, SHIP.faction)));
  const part = partAt(at, 3 / planetCamera.zoom);
  if (target >= 0) order("attack", { target: fleet.get(target, SHIP.id) >>> 0 }, queue, fleet.position(target));
  else if (part && isEnemy(part.faction)) askShips("strike", { part: part.id }, queue, tokenOf("attack", part));
  else return false;
  return true;
}

/** @param {Point} at @param {boolean} queue @param {(row: number) => boolean} test @returns {boolean} whether an ally is there */
function escortAt(at, queue, test) {
  const ally = fleet.nearest(at, pickReach(), (row) => !isEnemy(fleet.get(row, SHIP.faction)) && !selection.ids.has(fleet.get(row, SHIP.id)) && test(row));
  if (ally < 0 || !game.world.controls.escort) return false;
  order("escort", { target: fleet.get(ally, SHIP.id) >>> 0 }, queue, fleet.position(ally));
  return true;
}

/** @param {string} name of an order to a place @param {Point} at @param {boolean} queue */
function sendTo(name, at, queue) {
  const to = onPlanet(at);
  order(name, { to: [to.x, to.y], formation: manner.formation || undefined }, queue, to);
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
 * Whether a trip from a planet is for the selection. It is, unless the player has marked another planet on the map.
 * @param {number} from
 */
export function selectionTravels(from) {
  return from === place.planet ? ownIds().length > 0 : ownPlans().some((plan) => plan.planet === from);
}

/**
 * Sends the selected ships, or else all the warships that the player has at a planet.
 * @param {number} from
 * @param {number} to
 * @param {boolean} queue
 */
export function travel(from, to, queue) {
  if (refuseOrders() || !canCommand()) return;
  const { name } = game.world.planets[to];
  const token = { kind: "travel", text: `travel to ${name}`, planet: to };
  if (selectionTravels(from)) askShips("order", { command: line("travel", { to: name }) }, queue, token);
  else if (from === place.planet && selection.lost()) dropLostSelection();
  else if (from !== to || queue) give("dispatch", { planet: from, to, queue: queue && game.world.controls.queue }, token);
}

/** The player means ships that are gone, and not all the others. */
function dropLostSelection() {
  selection.replace([]);
  notify("None of the selected ships can be found. Right-click again to send all your warships.", true);
}

/** @param {boolean} queue */
export function stop(queue) {
  const rows = ownRows();
  order("stop", {}, queue, rows.length ? fleet.position(rows[rows.length >> 1]) : undefined);
}

/** @param {string} stance */
export function setStance(stance) {
  order("stance", { stance });
}
