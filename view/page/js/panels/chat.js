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

line.addEventListener("keydown", (event) => {
  if (event.isComposing || (event.key !== "Enter" && event.key !== "Escape")) return;
  if (event.key === "Enter" && line.value.trim()) ask("chat", { text: line.value });
  line.value = "";
  line.blur();
});

line.addEventListener("blur", () => requestAnimationFrame(showLatest));

function showLatest() {
  byId("chat-log").scrollTop = byId("chat-log").scrollHeight;
}

export function openChat() {
  line.focus();
}

export function clearLog() {
  byId("chat-log").replaceChildren();
}

/**
 * @param {MatchEvent[]} events
 * @param {boolean} fresh false for the past, which a reloaded page is told again
 */
export function logEvents(events, fresh) {
  if (!events.length) return;
  const log = byId("chat-log");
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
  while (log.children.length > MOST_LINES) log.firstChild?.remove();
  showLatest();
}
