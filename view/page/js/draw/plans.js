// Where ships are to go on the planet that is shown: the selection's queues, and the rally points.

import { fleet } from "../fleet.js";
import { colourOf, game, ownFaction } from "../game.js";
import { pointer } from "../input/pointer.js";
import { placeOfYard } from "../input/rally.js";
import { tool } from "../input/tool.js";
import { place } from "../place.js";
import { selection } from "../selection.js";
import { ORDERS } from "../wire.js";
import { label } from "./overlay.js";
import { Picture, Shape } from "./sprites.js";
import { factionInk, Ink, orderInk } from "./theme.js";

/** @import {Camera, Point} from "../camera.js" */
/** @import {Waypoint} from "../wire.js" */
/** @import {Batch} from "./sprites.js" */

/** @param {Batch} batch @param {Camera} camera */
export function addQueues(batch, camera) {
  const pixel = 1 / camera.zoom;
  selection.plans().forEach((plan, rank) => {
    /** @type {Point | undefined} */
    let from = plan.planet === place.planet ? plan : undefined;
    plan.waypoints.forEach((waypoint, i) => {
      const to = waypoint.planet === place.planet && goalOf(waypoint);
      if (to) {
        const ink = orderInk(ORDERS[waypoint.kind]);
        if (from) batch.line(from, to, 1.2 * pixel, ink, 0.5);
        batch.add(Shape.ring, to.x, to.y, 9 * pixel, ink);
        // Only the largest plan is numbered, since the others may share its goals.
        if (!rank && plan.waypoints.length > 1) label(String(i + 1), camera.toScreen(to), "#ffffff", "700 10px");
        from = to;
      }
      if (waypoint.route.length) from = entranceOf(waypoint);
    });
  });
}

/** @param {Waypoint} waypoint @returns {Point | undefined} nothing for a ship that is not here */
function goalOf(waypoint) {
  if (!waypoint.target || waypoint.route.length) return waypoint;
  const row = fleet.find(waypoint.target);
  return row < 0 ? undefined : fleet.position(row);
}

/** The mouth that a trip comes out of, if it ends on this planet. @param {Waypoint} trip */
function entranceOf({ planet, route }) {
  if (route.at(-1) !== place.planet) return undefined;
  return game.world.planets[place.planet].wormholes.find(({ to }) => to === (route.at(-2) ?? planet));
}

/** @param {Batch} batch @param {Camera} camera */
export function addRallies(batch, camera) {
  const pixel = 1 / camera.zoom;
  const ink = factionInk(ownFaction());
  const { planets } = game.world;
  /** @param {Point} at @param {string} text */
  const addFlag = (at, text) => {
    batch.add(Picture.flag, at.x + 6 * pixel, at.y - 12 * pixel, 14 * pixel, ink);
    label(text, camera.toScreen({ x: at.x, y: at.y + 10 * pixel }), colourOf(ownFaction()), "600 11px");
  };
  for (const rally of game.status.rallies) {
    const yard = placeOfYard({ from: rally.from, name: rally.yard });
    if (rally.planet === place.planet) {
      if (yard) batch.line(yard, rally, 1.2 * pixel, ink, 0.5);
      addFlag(rally, rally.from === place.planet ? "Rally" : `From ${planets[rally.from].name}`);
    } else if (yard) {
      addFlag(yard, `To ${planets[rally.planet].name}`);
    }
  }
  const inHand = tool.held?.yard && placeOfYard(tool.held.yard);
  if (inHand) batch.line(inHand, camera.toWorld(pointer.at), pixel, Ink.white, 0.5);
}
