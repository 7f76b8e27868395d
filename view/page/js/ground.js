// The building grid of the planet that is shown.

import { game } from "./game.js";
import { MACHINE, PART } from "./wire.js";

/** @import {Point} from "./camera.js" */

/**
 * @typedef {object} Part
 * @property {number} x in cells
 * @property {number} y
 * @property {number} level
 * @property {number} kind an index into the blueprints
 * @property {number} rotation in quarter turns
 * @property {number} faction
 * @property {number} health
 * @property {boolean} [powered] set for machines only
 */

/**
 * @param {Int32Array} table
 * @param {number} width
 * @returns {Part[]}
 */
function readParts(table, width) {
  return Array.from({ length: table.length / width }, (_, row) => {
    const words = table.subarray(row * width, (row + 1) * width);
    return {
      x: words[PART.x], y: words[PART.y], level: words[PART.level], kind: words[PART.kind],
      rotation: words[PART.rotation], faction: words[PART.faction], health: words[PART.health],
      powered: width === MACHINE.width ? words[MACHINE.powered] > 0 : undefined,
    };
  });
}

/**
 * Returns a function that works something out from a table, again only when the table is new.
 * @template T
 * @param {"parts" | "machines"} name
 * @param {(table: Int32Array) => T} derive
 */
function derived(name, derive) {
  let source = game.tables[name];
  let value = derive(source);
  return () => {
    if (source !== game.tables[name]) value = derive((source = game.tables[name]));
    return value;
  };
}

/** The passive parts near the camera, from the lowest up. */
export const parts = derived("parts", (table) => readParts(table, PART.width).toSorted((a, b) => a.level - b.level));

export const machines = derived("machines", (table) => readParts(table, MACHINE.width));

const tops = derived("parts", () => new Map(parts().map((part) => [`${part.x} ${part.y}`, part])));

/**
 * The highest part in a column of cells.
 * @param {Point} cell
 */
export function topAt({ x, y }) {
  const top = tops().get(`${x} ${y}`);
  return machines().find((m) => m.x === x && m.y === y && m.level > (top?.level ?? -1)) ?? top;
}

export function cellSize() {
  return game.world.economy?.cell ?? 1;
}

/** @param {Point} place */
export function cellAt(place) {
  return { x: Math.round(place.x / cellSize()), y: Math.round(place.y / cellSize()) };
}

/** @param {Point} cell */
export function middleOf(cell) {
  return { x: cell.x * cellSize(), y: cell.y * cellSize() };
}

/** @param {Part} part */
export function nameOf(part) {
  return game.world.economy?.blueprints[part.kind].name ?? "";
}
