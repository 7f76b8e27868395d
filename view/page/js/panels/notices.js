// Sentences that show at the top for a few seconds, and the orders that are pending.

import { keys } from "../assets.js";
import { game } from "../game.js";
import { goToPlace } from "../place.js";
import { button, byId, make, setText, show } from "./dom.js";

/** @import {Notice} from "../wire.js" */

const SHOWN_MS = 6000;
const MOST = 4;
const KEPT_ALERTS = 8;

/** Orders that run sooner than this are not worth a list. */
const LONG_PENDING_MS = 700;

/** The newest first. @type {Notice[]} */
let alerts = [];
let nextAlert = 0;
let lastNonePending = 0;

const list = byId("notices");

/** @param {string} text @param {boolean} [warning] @param {...Node} more */
export function notify(text, warning = false, ...more) {
  for (const old of list.querySelectorAll("li")) if (old.firstChild?.textContent === text) old.remove();
  const notice = make("li", warning ? "warning" : "", text, ...more);
  list.append(notice);
  if (list.children.length > MOST) list.firstChild?.remove();
  setTimeout(() => notice.remove(), SHOWN_MS);
}

/** @param {Notice[]} notices from the server */
export function showNotices(notices) {
  for (const notice of notices) {
    if (notice.planet < 0) {
      notify(notice.text, notice.warning);
      continue;
    }
    notify(notice.text, notice.warning, button("", () => goToPlace(notice), "Go", make("kbd", "", keys.alert.toUpperCase())));
    [alerts, nextAlert] = [[notice, ...alerts].slice(0, KEPT_ALERTS), 0];
  }
}

/** Goes to the latest alert, and then to each earlier one. */
export function goToAlert() {
  if (alerts.length) goToPlace(alerts[nextAlert++ % alerts.length]);
  else notify("There has been no alert.");
}

export function updateNotices() {
  // A dialog would cover them.
  const parent = [...document.querySelectorAll("dialog:modal")].at(-1) ?? byId("alerts");
  if (list.parentElement !== parent) parent.append(list);

  const { pending, paused } = game.status;
  if (!pending.length) lastNonePending = performance.now();
  /** @type {Map<string, number>} */
  const counts = new Map();
  for (const { text } of pending) counts.set(text, (counts.get(text) ?? 0) + 1);
  setText("pending", `Pending: ${[...counts].map(([text, n]) => (n > 1 ? `${n} × ${text}` : text)).join(", ")}`);
  show("pending", pending.length && (paused || performance.now() - lastNonePending > LONG_PENDING_MS));
}
