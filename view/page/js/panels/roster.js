// The panel of the selected ships, by class, and the control groups.

import { icon } from "../draw/art.js";
import { theme } from "../draw/theme.js";
import { fleet } from "../fleet.js";
import { canCommand, colourOf, game } from "../game.js";
import { recallGroup } from "../input/keys.js";
import { selection } from "../selection.js";
import { SHIP, WHOLE } from "../wire.js";
import { button, count, make, rebuild, setText, show } from "./dom.js";

const MOST_SQUADS = 8;

/** @typedef {{faction: number, kind: number, ships: number, hull: number}} Squad */

export function updateRoster() {
  /** @type {Map<number, Squad>} */
  const byKey = new Map();
  for (const row of selection.rows()) {
    const faction = fleet.get(row, SHIP.faction);
    const kind = fleet.get(row, SHIP.class);
    let squad = byKey.get(faction * 256 + kind);
    if (!squad) byKey.set(faction * 256 + kind, (squad = { faction, kind, ships: 0, hull: 0 }));
    squad.ships++;
    squad.hull += fleet.get(row, SHIP.hull);
  }
  const squads = [...byKey.values()].slice(0, MOST_SQUADS);
  const panel = rebuild("squads", [...byKey.keys()], () => squads.map(squadButton));
  squads.forEach(({ ships, hull }, i) => {
    const [, number, , bar] = panel.children[i].children;
    setText(number, count(ships));
    bar.setAttribute("value", (hull / ships / WHOLE).toFixed(2));
  });
  show("squads", squads.length);
  show("first-steps", !selection.ids.size && canCommand() && game.status.step < 600);

  const digits = Object.keys(selection.groups);
  rebuild("groups", digits, () => digits.map((digit) => button("", () => recallGroup(digit), digit)));
}

/** @param {Squad} squad */
function squadButton({ faction, kind }) {
  const c = game.world.classes[kind];
  const narrow = () => selection.choose(selection.rows().filter((row) => fleet.get(row, SHIP.class) === kind && fleet.get(row, SHIP.faction) === faction));
  const element = button("tile", narrow, icon(theme.art[kind], colourOf(faction)), make("b", ""), make("span", "", c.name), make("progress", ""));
  element.title = `Hull ${c.hull} · damage ${c.damage} · range ${c.range} · speed ${c.speed}`;
  return element;
}
