// The log of what was said and what happened, and the line to type in.

import { colourOf, game } from "../game.js";
import { ask } from "../link.js";
import { NOBODY } from "../wire.js";
import { byId, input, make } from "./dom.js";
import { notify } from "./notices.js";

/** @import {MatchEvent} from "../wire.js" */

const MOST_LINES = 200;
const WARNINGS = new Set(["left", "lag", "link", "host", "fork", "desync", "healed", "warning"]);

const line = input("chat-line");

const log = byId("chat-log");

/** The log's own scrolling starts at its end, so it shows the newest lines unless the player has scrolled up. */
const scroller = byId("chat-scroller");

line.addEventListener("keydown", async (event) => {
  // Safari sends the Enter that confirms composed text after the composition has ended, with this code.
  if (event.isComposing || event.keyCode === 229 || event.repeat || (event.key !== "Enter" && event.key !== "Escape")) return;
  const text = line.value;
  line.value = "";
  line.blur();
  if (event.key === "Enter" && text.trim() && (await ask("chat", { text })) !== "taken") line.value ||= text;
});

byId("chat").addEventListener("focusout", ({ relatedTarget }) => {
  if (relatedTarget !== line && relatedTarget !== scroller) scroller.scrollTop = 0;
});

export function openChat() {
  line.focus();
}

export function clearLog() {
  log.replaceChildren();
}

/**
 * @param {MatchEvent[]} events
 * @param {boolean} fresh false for the past, which a reloaded page is told again
 */
export function logEvents(events, fresh) {
  if (!events.length) return;
  const [scrolled, height] = [scroller.scrollTop, log.offsetHeight];
  for (const { kind, name, text } of events) {
    if (kind === "chat") {
      const seat = game.status.peers.find((peer) => peer.name === name)?.seat ?? -1;
      const speaker = make("bdi", "", name);
      speaker.style.color = colourOf(game.status.seats[seat]?.faction ?? NOBODY);
      log.append(make("li", "said", speaker, " ", make("bdi", "", text)));
    } else {
      log.append(make("li", "told", text));
      if (fresh && WARNINGS.has(kind)) notify(text, true);
    }
  }
  if (scrolled < 0) scroller.scrollTop = scrolled - (log.offsetHeight - height);
  while (log.children.length > MOST_LINES) log.firstChild?.remove();
}
