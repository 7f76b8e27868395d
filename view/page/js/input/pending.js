// Gives orders, and knows those that are pending: a click leaves a mark at once, and the mark stays until the order's turn has come.

import { game, whyNoOrders } from "../game.js";
import { ask } from "../link.js";
import { notify } from "../panels/notices.js";

/** @import {Token} from "../wire.js" */

const CLICK_MARK_MS = 900;

/** A pending order is drawn as its click was at this age. */
const PENDING_AGE = 0.35;

/** @type {(Token & {born: number})[]} */
let clicks = [];

/**
 * @param {string} verb
 * @param {object} details
 * @param {Partial<Token> & {text: string}} shown
 */
export async function give(verb, details, shown) {
  const token = { kind: verb, planet: -1, x: 0, y: 0, shape: 0, preview: 0, turns: 0, ...shown };
  const click = { ...token, born: performance.now() };
  clicks.push(click);
  const answer = await ask(verb, { ...details, token });
  if (answer !== "taken") clicks = clicks.filter((other) => other !== click);
  return answer;
}

/** Tells a player who cannot give orders now why not. @returns {boolean} whether it did */
export function refuseOrders() {
  const reason = whyNoOrders();
  if (reason) notify(reason, true);
  return Boolean(reason);
}

/** The orders just given and those that are pending, each with an age from 0 to 1. */
export function orderMarks() {
  const now = performance.now();
  clicks = clicks.filter(({ born }) => now - born < CLICK_MARK_MS);
  return [
    ...clicks.map((mark) => ({ ...mark, age: (now - mark.born) / CLICK_MARK_MS })),
    ...game.status.pending.map((token) => ({ ...token, age: PENDING_AGE })),
  ];
}
