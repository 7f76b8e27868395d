// Rally points, where new ships go.

import { game } from "../game.js";
import { place } from "../place.js";
import { onPlanet, tokenOf } from "./orders.js";
import { give } from "./pending.js";

/** @import {Point} from "../camera.js" */

/** @typedef {{from: number, name: string}} Source A yard on some planet. */

/** @param {Source} source */
export function rallyOf({ from, name }) {
  return game.status.rallies.find((rally) => rally.from === from && rally.yard === name);
}

/** Where a yard stands, if it is on the planet that is shown and is not the planet itself. @param {Source} source */
export function placeOfYard({ from, name }) {
  return name && from === place.planet ? game.status.yards.find((yard) => yard.name === name) : undefined;
}

/**
 * @param {Source} source
 * @param {Point} [at] on the planet that is shown; without it, the rally point is cleared
 */
export function setRally({ from, name }, at) {
  const to = at && onPlanet(at);
  give("rally", { planet: from, name, ...(to ? { on: true, to: place.planet, at: [to.x, to.y] } : { to: from }) }, tokenOf("rally", to));
}
