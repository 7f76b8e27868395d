// Where planets are on the galaxy map, for drawing and for clicking alike.

import { clamp } from "./camera.js";
import { game } from "./game.js";
import { mapCamera as camera } from "./place.js";

/** @import {Point} from "./camera.js" */

/** About how far apart neighbours lie on the map. */
export const SPACING = 100;

/** A planet's radius on the map, in pixels. */
export function globePixels() {
  return clamp(0.16 * SPACING * camera.zoom, 1.5, 30);
}

/** @param {Point} pixel @returns {number} the planet there, or -1 */
export function planetAt(pixel) {
  const here = camera.toWorld(pixel);
  let [best, bound] = [-1, ((globePixels() + 12) / camera.zoom) ** 2];
  game.world.planets.forEach(({ x, y }, planet) => {
    const distance = (x - here.x) ** 2 + (y - here.y) ** 2;
    if (distance < bound) [best, bound] = [planet, distance];
  });
  return best;
}
