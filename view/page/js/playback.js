// Pausing and single steps, which both keys and buttons ask for.

import { game } from "./game.js";
import { ask } from "./link.js";

export function togglePause() {
  if (game.status.canPause) ask("pause", { on: !game.status.paused });
}

/** @param {number} steps */
export function stepBy(steps) {
  if (game.status.timeline) ask("nudge", { step: steps });
}
