// What the page knows of each planet: what is there now, what was there once, or nothing.

import { game } from "./game.js";
import { clock } from "./panels/dom.js";
import { Seen, SITE } from "./wire.js";

/** @param {number} planet @param {number} column */
export function siteColumn(planet, column) {
  return game.tables.sites[planet * SITE.width + column];
}

/** @param {number} seen the step at which a planet was last seen @returns {string} such as "2:05 ago" */
export function ago(seen) {
  return `${clock(Math.max(game.status.step - seen, 0))} ago`;
}

/** @param {number} seen a step, or one of Seen */
export function describeSeen(seen) {
  if (seen === Seen.now) return "In sight";
  return seen === Seen.never ? "Never seen" : `Last seen ${ago(seen)}`;
}
