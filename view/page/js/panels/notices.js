// Sentences that show at the top for a few seconds.

import { byId, make } from "./dom.js";

const SHOWN_MS = 6000;
const MOST = 4;

/** @param {string} text @param {boolean} [grave] */
export function notify(text, grave = false) {
  const list = byId("notices");
  for (const old of list.querySelectorAll("li")) if (old.textContent === text) old.remove();
  const notice = make("li", grave ? "grave" : "", text);
  list.append(notice);
  if (list.children.length > MOST) list.firstChild?.remove();
  setTimeout(() => notice.remove(), grave ? SHOWN_MS : SHOWN_MS / 2);
}
