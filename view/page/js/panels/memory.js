// What was last seen on the planet shown, while that is out of sight.

import { icon } from "../draw/art.js";
import { theme } from "../draw/theme.js";
import { describeSeen } from "../fog.js";
import { colourOf, game } from "../game.js";
import { place } from "../place.js";
import { Seen } from "../wire.js";
import { count, make, rebuild, setText, show, swatch } from "./dom.js";

/** @import {Force} from "../wire.js" */

export function updateMemory() {
  const { memory } = game;
  document.body.classList.toggle("out-of-sight", Boolean(memory) && !place.onMap);
  show("memory", memory);
  if (!memory) return;
  setText("memory-age", describeSeen(memory.seen));
  rebuild("memory-forces", memory, () => {
    if (memory.forces.length) return memory.forces.map(forceItem);
    return memory.seen === Seen.never ? [] : [make("li", "", "Nobody was here.")];
  });
}

/** @param {Force} force */
function forceItem({ faction, ships, structures }) {
  const colour = colourOf(faction);
  const squads = Object.entries(ships).map(([kind, n]) =>
    make("span", "", icon(theme.art[Number(kind)], colour), `${count(n)} ${game.world.classes[Number(kind)].name}`),
  );
  return make("li", "", make("b", "", swatch(colour), game.world.factions[faction].name), ...squads, structures ? make("span", "", "structures") : "");
}
