// Where ships are going on the galaxy map: fleets under way, the selection's routes, and the rally points.

import { colourOf, game, ownFaction } from "../game.js";
import { globePixels, SPACING } from "../map.js";
import { count } from "../panels/dom.js";
import { mapCamera as camera } from "../place.js";
import { selection } from "../selection.js";
import { FLEET } from "../wire.js";
import { label } from "./overlay.js";
import { Picture, Shape } from "./sprites.js";
import { factionInk, Ink } from "./theme.js";

/** @import {Point} from "../camera.js" */
/** @import {Batch} from "./sprites.js" */

/** Text is slow to draw, so only this many fleets show their size. */
const MOST_COUNTS = 200;

/**
 * A place between two planets, and the direction there.
 * @param {Point} a
 * @param {Point} b
 * @param {number} share of the way
 * @param {number} [aside] pixels to the right
 */
function along(a, b, share, aside = 0) {
  const angle = Math.atan2(b.y - a.y, b.x - a.x);
  const off = aside / camera.zoom;
  return { x: a.x + (b.x - a.x) * share - Math.sin(angle) * off, y: a.y + (b.y - a.y) * share + Math.cos(angle) * off, angle };
}

/** @param {Batch} batch */
export function addRoutes(batch) {
  const { planets } = game.world;
  const pixel = 1 / camera.zoom;
  for (const plan of selection.plans()) {
    let from = planets[plan.planet];
    batch.add(Shape.ring, from.x, from.y, (globePixels() + 7) * pixel, Ink.wormhole);
    for (const planet of plan.waypoints.flatMap((waypoint) => waypoint.route)) {
      batch.line(from, planets[planet], 2.4 * pixel, Ink.wormhole, 1);
      from = planets[planet];
    }
  }
}

/** @param {Batch} batch */
export function addRallyLines(batch) {
  const { planets } = game.world;
  const pixel = 1 / camera.zoom;
  const ink = factionInk(ownFaction());
  const dashes = 12;
  for (const { from, planet } of game.status.rallies) {
    const [a, b] = [planets[from], planets[planet]];
    for (let i = 0; i < dashes; i++) batch.line(along(a, b, i / dashes, -5), along(a, b, (i + 0.5) / dashes, -5), pixel, ink, 0.8);
    batch.add(Picture.flag, b.x - (globePixels() + 10) * pixel, b.y - 0.8 * globePixels() * pixel, 10 * pixel, ink);
  }
}

/** A fleet is drawn near the planet that it is leaving, and farther on once it is in the wormhole. @param {Batch} batch */
export function addFleets(batch) {
  const { fleets } = game.tables;
  const { planets } = game.world;
  const close = SPACING * camera.zoom > 58;
  const size = close ? 10 : 5;
  /** How many are on each stretch, so that factions lie side by side. @type {Map<string, number>} */
  const lanes = new Map();
  for (let at = 0; at < fleets.length; at += FLEET.width) {
    const [from, to, faction, ships, inside] = [FLEET.from, FLEET.to, FLEET.faction, FLEET.ships, FLEET.inside].map((column) => fleets[at + column]);
    const [a, b, share] = [planets[from], planets[to], inside ? 0.64 : 0.36];
    const stretch = [from, to, inside].join();
    const lane = lanes.get(stretch) ?? 0;
    const aside = size * (1 + 4 * lane);
    const { x, y, angle } = along(a, b, share, aside);
    if (!camera.sees(x, y, SPACING)) continue;
    lanes.set(stretch, lane + 1);
    batch.add(Picture.dart, x, y, size / camera.zoom, factionInk(faction), 1, angle);
    if (close && lanes.size <= MOST_COUNTS) label(count(ships), camera.toScreen(along(a, b, share, aside + 17)), colourOf(faction), "700 11px");
  }
}
