// The Escape menu: how the simulation and the network are doing, and the host's settings.

import { canCommand, game } from "../game.js";
import { ask } from "../link.js";
import { byId, count, dialog, input, onClick, setText, setValue, show } from "./dom.js";
import { offerCopy, updatePeers } from "./peers.js";

offerCopy("menu-invite");
byId("coarse").addEventListener("change", () => set("coarse"));
byId("bundle").addEventListener("change", () => set("bundle"));
byId("speed").addEventListener("change", () => ask("speed", { speed: Number(input("speed").value) }));
onClick("resign", () => show("resign-sure", true));
onClick("resign-sure", () => {
  ask("command", { command: { resign: true } });
  dialog("menu").close();
});
dialog("menu").addEventListener("close", () => show("resign-sure", false));

/** @param {string} key of a setting, and the id of its control */
function set(key) {
  ask("set", { text: `${key}=${input(key).value}` });
}

export function updateMenu() {
  if (!dialog("menu").open) return;
  const { status } = game;
  status.tiers.forEach((planets, i) => setText(`tier-${i + 1}`, count(planets)));
  setText("shots-hit", count(status.shotsHit));
  setText("deaths", count(status.deaths));
  setText("pace", `${Math.round(100 * status.pace)}%`);
  setText("agreed", status.agreed.step ? `${status.agreed.hash} at step ${count(status.agreed.step)}` : "none yet");
  show("menu-hash", status.invite || status.timeline);
  plot(status.stepTimes);

  show("menu-network", status.invite);
  setValue("menu-invite", status.invite);
  updatePeers("menu-peers");

  setValue("coarse", String(status.settings.coarse));
  setValue("bundle", status.settings.bundle);
  setValue("speed", status.speed);
  input("settings").disabled = !status.hosting || status.phase !== "playing";
  show("resign", canCommand());
}

/** @param {number[]} times in milliseconds */
function plot(times) {
  const worst = Math.max(...times, 0);
  const top = Math.max(2 ** Math.ceil(Math.log2(worst)), 1 / 8);
  byId("plot-line").setAttribute("points", `0,1 ${times.map((ms, i) => `${i},${1 - ms / top}`).join(" ")} ${Math.max(times.length - 1, 0)},1`);
  setText("plot-caption", `last ${(times.at(-1) ?? 0).toFixed(2)} ms · worst ${worst.toFixed(2)} ms · scale ${top} ms`);
}
