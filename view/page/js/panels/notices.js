// Sentences that show at the top for a few seconds.

import { canCommand, game, ownFaction } from "../game.js";
import { SITE } from "../wire.js";
import { byId, make } from "./dom.js";

const SHOWN_MS = 6000;
const MOST = 4;

/** @param {string} text @param {boolean} [warning] */
export function notify(text, warning = false) {
  const list = byId("notices");
  for (const old of list.querySelectorAll("li")) if (old.textContent === text) old.remove();
  const notice = make("li", warning ? "warning" : "", text);
  list.append(notice);
  if (list.children.length > MOST) list.firstChild?.remove();
  setTimeout(() => notice.remove(), SHOWN_MS);
}

/**
 * Tells the player of their planets that were won, lost or attacked between two states of the map.
 * @param {Int32Array} before
 * @param {Int32Array} after
 */
export function reportWar(before, after) {
  if (!canCommand()) return;
  const own = ownFaction();
  for (let at = 0; at < before.length; at += SITE.width) {
    const { name } = game.world.planets[at / SITE.width];
    const had = before[at + SITE.owner] === own;
    const has = after[at + SITE.owner] === own;
    if (has && !had) notify(`${name} is yours.`);
    else if (had && !has) notify(`${name} is lost.`, true);
    else if (has && after[at + SITE.fighting] > before[at + SITE.fighting]) notify(`${name} is under attack.`, true);
  }
}
