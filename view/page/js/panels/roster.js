// The panel of the selected ships, by class, and the control groups.

import { icon } from "../draw/art.js";
import { theme } from "../draw/theme.js";
import { fleet } from "../fleet.js";
import { canCommand, classOf, colourOf, game, isAlly, ownFaction } from "../game.js";
import { recallGroup } from "../input/keys.js";
import { selection } from "../selection.js";
import { EFFECTS, HIDDEN, shieldOf, SHIP, WHOLE } from "../wire.js";
import { button, count, make, meter, rebuild, setText, show } from "./dom.js";
import { factsOf } from "./facts.js";

const MOST_SQUADS = 8;

/** @typedef {{faction: number, kind: number, ships: number, hull: number, shield: number, state: number}} Squad */

export function updateRoster() {
  /** @type {Map<number, Squad>} */
  const byKey = new Map();
  for (const row of selection.rows()) {
    const faction = fleet.get(row, SHIP.faction);
    const kind = fleet.get(row, SHIP.class);
    let squad = byKey.get(faction * 256 + kind);
    if (!squad) byKey.set(faction * 256 + kind, (squad = { faction, kind, ships: 0, hull: 0, shield: 0, state: 0 }));
    squad.ships++;
    squad.hull += fleet.get(row, SHIP.hull);
    squad.shield += shieldOf(fleet.get(row, SHIP.shields));
    squad.state |= fleet.state[row];
  }
  const squads = [...byKey.values()].slice(0, MOST_SQUADS);
  const tiles = rebuild("squads", [...byKey.keys()], () => squads.map(squadButton)).children;
  squads.forEach((squad, i) => {
    const [, number, , hull, shield] = tiles[i].children;
    setText(number, count(squad.ships));
    hull.setAttribute("value", (squad.hull / squad.ships / WHOLE).toFixed(2));
    shield?.setAttribute("value", (squad.shield / squad.ships).toFixed(2));
    tiles[i].setAttribute("title", describe(squad).join("\n"));
  });
  const facts = squads.length === 1 ? describe(squads[0]) : [];
  rebuild("facts", facts, () => facts.map((fact) => make("li", "", fact)));
  show("facts", facts.length);
  show("squads", squads.length);
  show("first-steps", !selection.ids.size && canCommand() && game.status.step < 600 && !game.status.objectives.length);

  const digits = Object.keys(selection.groups);
  rebuild("groups", digits, () => digits.map((digit) => button("", () => recallGroup(digit), digit)));
}

/** @param {Squad} squad */
function describe({ faction, kind, state }) {
  const now = [...EFFECTS.filter((_, bit) => (state >> bit) & 1), ...(state & HIDDEN ? ["hidden"] : [])];
  const c = classOf(faction, kind);
  const whose = faction === ownFaction() ? "" : ` of ${game.world.factions[faction].name}${isAlly(faction) ? ", an ally" : ""}`;
  return [c.name + whose, ...factsOf(c), ...(now.length ? [`Now: ${now.join(", ")}`] : [])];
}

/** @param {Squad} squad */
function squadButton({ faction, kind }) {
  const c = game.world.classes[kind];
  const narrow = () => selection.choose(selection.rows().filter((row) => fleet.get(row, SHIP.class) === kind && fleet.get(row, SHIP.faction) === faction));
  const element = button("tile", narrow, icon(theme.art[kind], colourOf(faction)), make("b", ""), make("span", "", c.name), meter(1));
  if (c.shield) element.append(Object.assign(meter(1), { className: "shield" }));
  return element;
}
