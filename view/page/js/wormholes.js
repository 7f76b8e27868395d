// The wormholes of the planet that is shown, and where they are to be drawn and clicked.

import { viewport } from "./camera.js";
import { game } from "./game.js";
import { place, planetCamera as camera } from "./place.js";

/** @import {Point} from "./camera.js" */

/** @typedef {Point & {to: number, radius: number, angle?: number}} Mouth A signpost is one with an angle. */

/**
 * Each wormhole's mouth and, for one that is out of sight, a signpost on the way there.
 * @returns {Mouth[]}
 */
export function mouths() {
  const radius = Math.max(70, 16 / camera.zoom);
  return game.world.planets[place.planet].wormholes.flatMap((wormhole) => {
    const mouth = { ...wormhole, radius };
    if (camera.sees(mouth.x, mouth.y, radius)) return [mouth];
    const [dx, dy] = [mouth.x - camera.x, mouth.y - camera.y];
    // The margins, in pixels, keep a signpost clear of the bar and of the panel below.
    const share = Math.min((viewport.width / 2 - 45) / Math.abs(dx), (viewport.height / 2 - (dy > 0 ? 165 : 80)) / Math.abs(dy)) / camera.zoom;
    return [mouth, { to: mouth.to, x: camera.x + dx * share, y: camera.y + dy * share, radius: 15 / camera.zoom, angle: Math.atan2(dy, dx) }];
  });
}

/** @param {Point} at */
export function mouthAt(at) {
  return mouths().find(({ x, y, radius }) => Math.hypot(x - at.x, y - at.y) < radius);
}
