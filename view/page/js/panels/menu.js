// The Escape menu: how the simulation and the network are doing, and the host's settings.

import { canCommand, game } from "../game.js";
import { give } from "../input/pending.js";
import { ask, leave } from "../link.js";
import { byId, confirmed, count, dialog, input, onClick, setSpeed, setText, setValue, show } from "./dom.js";
import { offerCopy, updatePeers } from "./peers.js";

const SPEEDS = [0.5, 1, 2, 4, 8];

offerCopy("menu-invite");
byId("coarse").addEventListener("change", () => set("coarse"));
byId("bundle").addEventListener("change", () => set("bundle"));
byId("speed").addEventListener("change", () => ask("speed", { speed: Number(input("speed").value) }));
onClick("resign", async () => {
  if (!(await confirmed("Give up this war for good?", "Resign"))) return;
  give("command", { command: { resign: true } }, { text: "resign" });
  dialog("menu").close();
});
onClick("leave", async () => {
  const { phase, peers } = game.status;
  const others = peers.some((peer) => peer.seat >= 0 && peer.connected && !peer.self);
  const after = others ? "It goes on without you, and you can join it again." : "You can resume it from its replay.";
  if (phase !== "playing" || (await confirmed(`Leave the match? ${after}`, "Leave"))) {
    sessionStorage.setItem("invite", others ? game.status.invite : ""); // for the start screen
    leave();
  }
});

/** @param {string} key of a setting, and the id of its control */
function set(key) {
  give("set", { text: `${key}=${input(key).value}` }, { text: `a change of ${key}` });
}

export function updateMenu() {
  if (!dialog("menu").open) return;
  const { status } = game;
  const totals = { "tier-1": status.tiers[0], "tier-2": status.tiers[1], "tier-3": status.tiers[2], "shots-hit": status.shotsHit, deaths: status.deaths };
  for (const [id, total] of Object.entries(totals)) setText(id, status.fogged ? "?" : count(total));
  setText("pace", `${Math.round(100 * status.pace)}%`);
  setText("agreed", status.agreed.step ? `${status.agreed.hash} at step ${count(status.agreed.step)}` : "none yet");
  show("menu-hash", !status.fogged && (status.invite || status.timeline));
  show("menu-steps", !status.fogged);
  show("menu-fog", status.fogged);
  plot(status.stepTimes);

  show("menu-network", status.invite);
  setValue("menu-invite", status.invite);
  updatePeers("menu-peers");

  setValue("coarse", String(status.settings.coarse));
  setValue("bundle", status.settings.bundle);
  setSpeed("speed", SPEEDS, status.speed);
  show("settings-pending", status.pending.some(({ kind }) => kind === "set"));
  input("settings").disabled = !status.hosting || status.phase !== "playing";
  show("resign", canCommand());
  show("leave", game.world.fromStart);
}

/** @param {number[]} times in milliseconds */
function plot(times) {
  const worst = Math.max(...times, 0);
  const top = Math.max(2 ** Math.ceil(Math.log2(worst)), 1 / 8);
  byId("plot-line").setAttribute("points", `0,1 ${times.map((ms, i) => `${i},${1 - ms / top}`).join(" ")} ${Math.max(times.length - 1, 0)},1`);
  setText("plot-caption", `last ${(times.at(-1) ?? 0).toFixed(2)} ms · worst ${worst.toFixed(2)} ms · scale ${top} ms`);
}
