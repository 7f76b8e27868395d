// What the next click does in place of selecting: build, repair, demolish, or a game's own action.

import { game } from "../game.js";
import { cellAt, middleOf, topAt } from "../ground.js";
import { ask } from "../link.js";
import { place } from "../place.js";
import { acknowledge, command, onPlanet, ownIds } from "./orders.js";

/** @import {Point} from "../camera.js" */
/** @typedef {{verb: "build" | "repair" | "demolish" | "act", name: string}} Tool */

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

/** @param {Tool} held @param {Point} from @param {Point} to the ends of a drag, or a click twice */
export function useTool({ verb, name }, from, to) {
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
