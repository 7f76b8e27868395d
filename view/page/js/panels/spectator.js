// The choices of a page with no seat: whose view to follow, and whose sight to have.

import { game, listNames, ownFaction, seatName } from "../game.js";
import { place } from "../place.js";
import { NOBODY } from "../wire.js";
import { byId, input, rebuild, setValue, show } from "./dom.js";

for (const [id, choice] of /** @type {const} */ ([["follow", "following"], ["sight", "sight"]])) {
  byId(id).addEventListener("change", () => {
    place[choice] = Number(input(id).value);
    byId(id).blur();
  });
}

export function updateSpectator() {
  const watching = ownFaction() === NOBODY;
  const names = game.status.seats.map((_, seat) => seatName(seat));
  show("follow", watching && names.length);
  rebuild("follow", names, () => [new Option("Free camera", "-1"), ...names.map((name, seat) => new Option(`View of ${name}`, String(seat)))]);
  setValue("follow", place.following);

  const { factions } = game.status;
  const sides = [...factions.keys()].filter((faction) => !game.world.factions[faction].neutral);
  const teams = [...new Set(sides.map((f) => factions[f].team))].map((team) => sides.filter((f) => factions[f].team === team));
  show("sight", watching && (game.world.fog || game.world.classes.some((c) => c.cloaked)));
  rebuild("sight", teams, () => [new Option("See all", "0"), ...teams.map((team) => new Option(`Sight of ${listNames(team)}`, String(team[0] + 1)))]);
  // Teams can change, so the faction that was chosen may no longer be the first of its own.
  setValue("sight", (teams.find((team) => team.includes(place.sight - 1))?.[0] ?? NOBODY) + 1);
}
