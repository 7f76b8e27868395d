// The wormholes of the planet that is shown, and where they are to be drawn and clicked.

import { viewport } from "./camera.js";
import { game } from "./game.js";
import { byId } from "./panels/dom.js";
import { place, planetCamera as camera } from "./place.js";

/** @import {Point} from "./camera.js" */

/** @typedef {Point & {to: number, radius: number, angle?: number}} Mouth A signpost is one with an angle. */

/** Pixels from a signpost to the edge of the window or of a panel. */
const MARGIN = 34;

/**
 * Each wormhole's mouth and, for one that is out of sight, a signpost on the way there.
 * @returns {Mouth[]}
 */
export function mouths() {
  const radius = Math.max(70, 16 / camera.zoom);
  return game.world.planets[place.planet].wormholes.flatMap((wormhole) => {
    const mouth = { ...wormhole, radius };
    if (camera.sees(mouth.x, mouth.y, radius)) return [mouth];
    const angle = Math.atan2(mouth.y - camera.y, mouth.x - camera.x);
    return [mouth, { to: mouth.to, ...camera.toWorld(signpostToward(angle)), radius: 15 / camera.zoom, angle }];
  });
}

/**
 * The farthest pixel in a direction that is clear of the panels.
 * @param {number} angle
 */
function signpostToward(angle) {
  const panels = ["bar", "standings", "briefing", "minimap", "plans", "facts", "squads", "orders", "first-steps", "card", "timeline"].map((id) => byId(id).getBoundingClientRect());
  const [dx, dy] = [Math.cos(angle), Math.sin(angle)];
  let far = Math.min((viewport.width / 2 - MARGIN) / Math.abs(dx), (viewport.height / 2 - MARGIN) / Math.abs(dy));
  for (; ; far -= 4) {
    const [x, y] = [viewport.width / 2 + dx * far, viewport.height / 2 + dy * far];
    const covered = panels.some((p) => x > p.left - MARGIN && x < p.right + MARGIN && y > p.top - MARGIN && y < p.bottom + MARGIN);
    if (!covered || far < 0) return { x, y };
  }
}

/** @param {Point} at @param {number} [reach] for a click on the minimap, which has no signposts: how near is near enough */
export function mouthAt(at, reach) {
  if (reach) return game.world.planets[place.planet].wormholes.find(({ x, y }) => Math.hypot(x - at.x, y - at.y) < reach);
  return mouths().find(({ x, y, radius }) => Math.hypot(x - at.x, y - at.y) < radius);
}
