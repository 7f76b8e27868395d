// What the next click does in place of selecting: aim an order, set a rally point, or use an action of a menu.

import { fleet } from "../fleet.js";
import { game } from "../game.js";
import { notify } from "../panels/notices.js";
import { place, planetCamera } from "../place.js";
import { SHIP } from "../wire.js";
import { aimOrder, onPlanet, ownIds, pickReach } from "./orders.js";
import { give } from "./pending.js";
import { setRally } from "./rally.js";

/** @import {Point} from "../camera.js" */
/** @import {Action, Token} from "../wire.js" */
/** @import {Source} from "./rally.js" */

/**
 * @typedef {object} Tool
 * @property {"order" | "rally" | "act"} verb
 * @property {string} name
 * @property {Source} [yard] whose rally point it sets
 * @property {string} [menu] that has its action
 * @property {Action} [action]
 * @property {boolean} [queueing] it has been used, and is held only as long as Shift is
 */

/** The most cells of one drag, each of which is a command. */
const LONGEST_ROW = 16;

export const tool = {
  /** @type {Tool | undefined} */
  held: undefined,
  /** In quarter turns. */
  rotation: 0,
};

/**
 * Where a drag uses an action: at its end or, on a grid, in each cell of a straight row. What it puts there lies along the row.
 * @param {Action} action
 * @param {Point} from
 * @param {Point} to
 */
export function aimsOf({ grid }, from, to) {
  if (!grid) return [{ x: to.x, y: to.y, turns: tool.rotation }];
  const [x, y] = [Math.round(from.x / grid), Math.round(from.y / grid)];
  const [dx, dy] = [Math.round(to.x / grid) - x, Math.round(to.y / grid) - y];
  const upright = Math.abs(dy) > Math.abs(dx);
  const length = Math.min(Math.abs(upright ? dy : dx) + 1, LONGEST_ROW);
  return Array.from({ length }, (_, i) => ({
    x: grid * (upright ? x : x + i * Math.sign(dx)),
    y: grid * (upright ? y + i * Math.sign(dy) : y),
    turns: length > 1 ? Number(upright) : tool.rotation,
  }));
}

/**
 * @param {Tool} held
 * @param {Point} from
 * @param {Point} to the ends of a drag, or a click twice
 * @param {boolean} shift
 */
export function useTool(held, from, to, shift) {
  const { name, yard, menu = "", action } = held;
  if (yard) {
    setRally(yard, to);
    tool.held = undefined;
    return;
  }
  if (action) {
    actAlong(menu, action, aimsOf(action, from, to), shift);
  } else if (!aimOrder(name, to, shift)) {
    return;
  }
  if (!action?.grid) tool.held = shift ? { ...held, queueing: true } : undefined;
}

/**
 * Uses an action at each aim in turn, and stops if the player heeds a warning.
 * @param {string} menu
 * @param {Action} action
 * @param {(Point & {turns: number})[]} aims
 * @param {boolean} shift
 */
async function actAlong(menu, action, [aim, ...rest], shift) {
  if (action.grid && Math.hypot(aim.x, aim.y) > game.world.radius) {
    notify("That is beyond the planet's rim.", true);
    return;
  }
  const { planet } = place;
  const row = fleet.nearest(aim, pickReach());
  const details = { shift, turns: aim.turns, target: row < 0 ? 0 : fleet.get(row, SHIP.id) >>> 0 };
  const answer = await act(menu, action.name, aim, details, { ...aim, planet, shape: action.shape, preview: action.preview });
  if (rest.length && answer !== "cancelled" && planet === place.planet) await actAlong(menu, action, rest, shift);
}

/**
 * Does what an action's button or key does: uses it, or takes it in hand to be aimed.
 * @param {string} menu
 * @param {Action} action
 * @param {boolean} shift
 */
export function pressAction(menu, action, shift) {
  const { name, aimed } = action;
  if (aimed) {
    tool.held = tool.held?.menu === menu && tool.held.name === name ? undefined : { verb: "act", name, menu, action };
    return;
  }
  act(menu, name, planetCamera, { shift }, {});
}

/** @param {string} menu @param {string} name @param {Point} at @param {object} details @param {Partial<Token>} token */
function act(menu, name, at, details, token) {
  const { x, y } = onPlanet(at);
  return give("act", { menu, name, planet: place.planet, at: [x, y], ships: ownIds(), ...details }, { ...token, text: name });
}
