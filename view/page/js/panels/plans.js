// The list of where the selected ships are, with their stance and their queue.

import { game } from "../game.js";
import { selection } from "../selection.js";
import { ORDERS, STANCES } from "../wire.js";
import { count, countShips, make, rebuild, show } from "./dom.js";

/** @import {Plan, Waypoint} from "../wire.js" */

const MOST_LISTED = 4;

/** @param {number} planet */
const nameOf = (planet) => game.world.planets[planet].name;

export function updatePlans() {
  const plans = selection.plans();
  const listed = plans.slice(0, MOST_LISTED).map(describePlan);
  const rest = plans.slice(MOST_LISTED).reduce((sum, plan) => sum + plan.ships, 0);
  rebuild("plans", [listed, rest], () => [
    ...listed.flatMap(({ heading, note, queue }) => [
      make("h3", "", heading, make("small", "", note)),
      make("ol", "", ...queue.map(({ kind, text }) => make("li", kind, text))),
    ]),
    rest ? make("p", "aside", `and ${count(rest)} more`) : "",
  ]);
  show("plans", plans.length);
}

/** @param {Plan} plan */
function describePlan({ planet, inWormhole, ships, stances, various, waypoints }) {
  const stance = game.world.controls.stance ? STANCES.filter((_, i) => stances[i]).join(", ") : "";
  const orders = various ? "various orders" : waypoints.length || inWormhole ? "" : "no orders";
  return {
    heading: `${countShips(ships)} ${inWormhole ? "in the wormhole to" : "at"} ${nameOf(planet)}`,
    note: [stance, orders].filter(Boolean).join(" · "),
    queue: waypoints.map((waypoint) => ({ kind: ORDERS[waypoint.kind], text: describeWaypoint(waypoint) })),
  };
}

/** @param {Waypoint} waypoint */
function describeWaypoint({ kind, formation, route }) {
  if (!route.length) return ORDERS[kind].replace("_", "-") + (formation ? " in formation" : "");
  const by = route.length > 4 ? `${route.length - 1} planets` : route.slice(0, -1).map(nameOf).join(", ");
  return `travel to ${nameOf(route[route.length - 1])}${by && `, by ${by}`}`;
}
