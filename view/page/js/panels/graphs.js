// The graphs of the end screen.

import { colourOf } from "../game.js";
import { clock, count, make, makeSvg } from "./dom.js";

/** @import {Graphs} from "../wire.js" */

const FIGURES = /** @type {const} */ ([["ships", "Ships"], ["planets", "Planets"], ["lost", "Ships lost"]]);

/** One for each figure that was ever above 0. @param {Graphs} graphs */
export function drawGraphs({ steps, curves }) {
  const [first, last] = [steps[0], steps[steps.length - 1]];
  return FIGURES.flatMap(([figure, name]) => {
    const top = Math.max(0, ...curves.flatMap((curve) => curve[figure]));
    if (!top || first === last) return [];
    const lines = curves.map((curve) => makeSvg("polyline", {
      stroke: colourOf(curve.faction),
      points: curve[figure].map((value, i) => `${(steps[i] - first) / (last - first)},${1 - value / top}`).join(" "),
    }));
    return make("figure", "",
      make("figcaption", "row spread", make("b", "", name), make("small", "", `up to ${count(top)}`)),
      makeSvg("svg", { viewBox: "0 -0.04 1 1.08", preserveAspectRatio: "none", role: "img", "aria-label": `${name} over time` }, ...lines),
      make("div", "row spread aside", make("span", "", clock(first)), make("span", "", clock(last))));
  });
}
