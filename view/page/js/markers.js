// What the game's mods have put on the planet that is shown.

import { game } from "./game.js";
import { LANDMARK, levelOf, MARKER, shapeOf, UNIT } from "./wire.js";

/** @import {Point} from "./camera.js" */

/** @param {Int32Array} table @param {number} at */
function placeOf(table, at) {
  return { x: table[at + MARKER.x] * UNIT, y: table[at + MARKER.y] * UNIT, faction: table[at + MARKER.faction] };
}

export function landmarks() {
  const { markers } = game.tables;
  const found = [];
  for (let at = 0; at < markers.length; at += MARKER.width) {
    if (shapeOf(markers[at + MARKER.style]) === LANDMARK) found.push(placeOf(markers, at));
  }
  return found;
}

/**
 * The highest marker at a place that stands for a part, and of those the nearest.
 * @param {Point} place
 * @param {number} [reach] how near is near enough, however small the marker
 */
export function partAt(place, reach = 0) {
  let best;
  for (const table of [...Object.values(game.scenery), game.tables.markers]) {
    for (let at = 0; at < table.length; at += MARKER.width) {
      const [low, high] = [table[at + MARKER.partLow], table[at + MARKER.partHigh]];
      const off = Math.max(Math.abs(table[at + MARKER.x] * UNIT - place.x), Math.abs(table[at + MARKER.y] * UNIT - place.y));
      // A picture leaves a tenth of its square empty.
      if (!(low || high) || off > Math.max(0.9 * table[at + MARKER.radius] * UNIT, reach)) continue;
      const level = levelOf(table[at + MARKER.style]);
      if (best && (level < best.level || (level === best.level && off >= best.off))) continue;
      best = { ...placeOf(table, at), level, off, id: String((BigInt(high >>> 0) << 32n) | BigInt(low >>> 0)) };
    }
  }
  return best;
}
