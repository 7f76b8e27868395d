// What the next click does in place of selecting: aim an order, set a rally point, build, repair, demolish, or a game's own action.

import { game } from "../game.js";
import { cellAt, middleOf, topAt } from "../ground.js";
import { ask } from "../link.js";
import { place } from "../place.js";
import { acknowledge, aimOrder, command, onPlanet, ownIds } from "./orders.js";
import { setRally } from "./rally.js";

/** @import {Point} from "../camera.js" */
/** @import {Yard} from "./rally.js" */

/**
 * @typedef {object} Tool
 * @property {"order" | "rally" | "build" | "repair" | "demolish" | "act"} verb
 * @property {string} name
 * @property {Yard} [yard] whose rally point it sets
 * @property {boolean} [queueing] it has been used, and is held only as long as Shift is
 */

/** The most cells of one drag, each of which is a command. */
const LONGEST_ROW = 16;

export const tool = {
  /** @type {Tool | undefined} */
  held: undefined,
  /** In quarter turns. */
  rotation: 0,
};

/**
 * The straight row of cells that a drag covers. Its parts lie along it.
 * @param {Point} from
 * @param {Point} to
 */
export function cellsBetween(from, to) {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const upright = Math.abs(dy) > Math.abs(dx);
  const length = Math.min(Math.abs(upright ? dy : dx) + 1, LONGEST_ROW);
  return Array.from({ length }, (_, i) => ({
    cell: upright ? { x: from.x, y: from.y + i * Math.sign(dy) } : { x: from.x + i * Math.sign(dx), y: from.y },
    rotation: length > 1 ? Number(upright) : tool.rotation,
  }));
}

/**
 * A part goes on top of what is there, or else level with a neighbour that could hold it.
 * @param {Point} cell
 * @param {string} part
 */
function levelFor(cell, part) {
  if (part === "foundation") return 0;
  const top = topAt(cell);
  if (top) return top.level + 1;
  return Math.max(...[[1, 0], [-1, 0], [0, 1], [0, -1]].map(([dx, dy]) => topAt({ x: cell.x + dx, y: cell.y + dy })?.level ?? 0));
}

/** Whether a tool is used on a place, and not on cells. @param {Tool} held */
export function isAimed({ verb }) {
  return verb === "order" || verb === "rally" || verb === "act";
}

/**
 * @param {Tool} held
 * @param {Point} from
 * @param {Point} to the ends of a drag, or a click twice
 * @param {boolean} shift
 */
export function useTool(held, from, to, shift) {
  const { verb, name, yard } = held;
  if (verb === "order") {
    if (aimOrder(name, to, shift)) tool.held = shift ? { ...held, queueing: true } : undefined;
    return;
  }
  if (yard) {
    setRally(yard, to);
    tool.held = undefined;
    return;
  }
  if (verb === "act") {
    act(name, to);
    acknowledge(verb, to);
    return;
  }
  for (const { cell, rotation } of cellsBetween(cellAt(from), cellAt(to))) {
    if (verb === "build") {
      command(verb, { part: name, cell: [cell.x, cell.y, levelFor(cell, name)], rotation });
      acknowledge(verb, middleOf(cell), name, rotation);
      continue;
    }
    const top = topAt(cell);
    if (!top) continue;
    command(verb, { cell: [cell.x, cell.y, top.level] });
    acknowledge(verb, middleOf(cell));
  }
}

/** @param {string} name of one of the game's actions @param {Point} at */
export function act(name, at) {
  const { x, y } = onPlanet(at);
  ask("act", { action: game.world.actions.findIndex((a) => a.name === name), planet: place.planet, at: [x, y], ships: ownIds() });
}
