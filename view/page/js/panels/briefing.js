// A mod's story: the objectives, and the messages with the newest first.

import { game } from "../game.js";
import { STEPS_A_SECOND } from "../wire.js";
import { byId, clock, make, rebuild, show } from "./dom.js";

/** @import {Message} from "../wire.js" */

/** How long a message stands out, in steps. */
const FRESH = 15 * STEPS_A_SECOND;

/** @type {Message[] | undefined} */
let listed;

export function updateBriefing() {
  const { objectives, step } = game.status;
  const { messages } = game;
  show("briefing", objectives.length || messages.length);
  rebuild("objectives", objectives, () => objectives.map(({ text, done, failed }) => {
    const [state, mark] = failed ? ["failed", "✕"] : done ? ["done", "✓"] : ["open", "○"];
    return make("li", state, Object.assign(make("b", "", mark), { role: "img", ariaLabel: state }), make("span", "", text));
  }));
  const list = byId("messages");
  if (listed !== messages) {
    listed = messages;
    list.replaceChildren(...messages.toReversed().map(({ step: sent, from, text }) =>
      make("li", "", make("small", "", clock(sent)), make("bdi", "from", from), make("p", "", text))));
    byId("briefing").toggleAttribute("open", true);
    list.scrollTop = 0;
  }
  messages.forEach((message, i) => list.children[messages.length - 1 - i].classList.toggle("fresh", step < message.step + FRESH));
}
