// Help, and the pause in which a solo game waits while that or the menu is read.

import { game } from "../game.js";
import { ask } from "../link.js";
import { dialog, make, rebuild, show } from "./dom.js";

let wasCovered = false;
let pausedForIt = false;

export function updateHelp() {
  const { help, fog } = game.world;
  show("help-fog", fog);
  rebuild("help-topics", help, () => help.flatMap(({ title, text }) => [make("h3", "", title), make("p", "aside", text)]));

  const { invite, phase, paused } = game.status;
  const covered = dialog("help").open || dialog("menu").open;
  if (covered === wasCovered || invite || phase !== "playing") return;
  if (covered) pausedForIt = !paused;
  if (pausedForIt) ask("pause", { on: covered });
  wasCovered = covered;
}
