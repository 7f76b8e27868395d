// What the selected ships can be told with a key or a button.

import { game } from "../game.js";
import { place } from "../place.js";
import { STANCES } from "../wire.js";
import { manner, ownIds, ownPlans, setStance, stop } from "./orders.js";
import { tool } from "./tool.js";

/**
 * @typedef {object} Control
 * @property {string} name
 * @property {string} label
 * @property {string} hint
 * @property {string} [needs] one of the world's controls
 * @property {(queue: boolean) => void} use
 * @property {() => boolean | "mixed"} [pressed]
 */

/** An order that waits for a click. @param {string} name */
function aimed(name) {
  return {
    name,
    use: () => (tool.held = place.onMap ? undefined : { verb: "order", name }),
    pressed: () => tool.held?.verb === "order" && tool.held.name === name,
  };
}

/** @param {string} name */
function stance(name) {
  const pressed = () => {
    const shares = ownPlans().map((plan) => plan.stances[STANCES.indexOf(name)] / plan.ships);
    return shares.some((share) => share > 0) && (shares.every((share) => share === 1) || "mixed");
  };
  return { name, needs: "stance", use: () => setStance(name), pressed };
}

/** @param {boolean} queue */
function holdPosition(queue) {
  stop(queue);
  setStance("hold");
}

/** @type {Control[]} */
export const ORDER_CONTROLS = [
  { ...aimed("move"), label: "Move", hint: "Go to a place, and stop for nothing" },
  { ...aimed("attack_move"), label: "Attack", needs: "attack_move", hint: "Attack an enemy, or fight all the way to a place" },
  { ...aimed("patrol"), label: "Patrol", needs: "patrol", hint: "Fight to a place and back, over and over" },
  { ...aimed("escort"), label: "Escort", needs: "escort", hint: "Follow and defend a ship of your team" },
  { name: "stop", use: stop, label: "Stop", hint: "Drop all orders" },
  { name: "hold_position", use: holdPosition, label: "Hold", needs: "stance", hint: "Stop, and take the hold stance" },
];

/** @type {Control[]} */
export const MANNER_CONTROLS = [
  { ...stance("pursue"), label: "Pursue", hint: "With no orders, close on enemies anywhere on the planet" },
  { ...stance("guard"), label: "Guard", hint: "With no orders, fight enemies nearby and then come back" },
  { ...stance("hold"), label: "Hold", hint: "With no orders, stay put and fire at what is in range" },
  {
    name: "formation", label: "Formation", needs: "formation", hint: "On later orders, keep the fleet's shape and its slowest ship's pace",
    use: () => (manner.formation = !manner.formation), pressed: () => manner.formation,
  },
];

export const CONTROLS = [...ORDER_CONTROLS, ...MANNER_CONTROLS];

/** Whether the match has the command that a control gives. @param {Control} control */
export function works({ needs }) {
  return !needs || game.world.controls[needs];
}

/** @param {Control} control @param {boolean} queue */
export function useControl(control, queue) {
  if (works(control) && ownIds().length) control.use(queue);
}
