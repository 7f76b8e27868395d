// Rally points, where new ships go.

import { game } from "../game.js";
import { place } from "../place.js";
import { acknowledge, command, onPlanet } from "./orders.js";

/** @import {Point} from "../camera.js" */

/** @typedef {{from: number, station?: number[]}} Yard What new ships come from: a planet, or the station in a cell of it. */

/** @param {Yard} yard */
export function rallyOf({ from, station }) {
  return game.status.rallies.find((rally) => rally.from === from && String(rally.station) === String(station));
}

/**
 * @param {Yard} yard
 * @param {Point} [at] on the planet that is shown; without it, the rally point is cleared
 */
export function setRally({ from, station }, at) {
  const { planets } = game.world;
  const to = at && onPlanet(at);
  const fields = to ? { on: planets[place.planet].name, to: [to.x, to.y] } : { clear: true };
  command(station ? "station_rally" : "rally", { planet: planets[from].name, cell: station, ...fields });
  if (to) acknowledge("rally", to);
}
