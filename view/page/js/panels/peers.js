// The table of who is in the match, for the lobby and the menu.

import { colourOf, game } from "../game.js";
import { ask } from "../link.js";
import { NOBODY } from "../wire.js";
import { button, byId, confirmed, input, make, rebuild, setText, swatch } from "./dom.js";

/** @import {Peer} from "../wire.js" */

/** @param {string} id of a table's body */
export function updatePeers(id) {
  const { peers, hosting } = game.status;
  const rows = rebuild(id, [hosting, peers.map((p) => [p.id, p.name, p.seat, p.host, p.kicked])], () => peers.map(peerRow)).children;
  peers.forEach((peer, i) => {
    const [, , ping, state] = rows[i].children;
    setText(ping, peer.host || !peer.connected ? "" : `${Math.round(peer.ping)} ms${peer.self ? "" : peer.relayed ? ", relayed" : ", direct"}`);
    setText(state, stateOf(peer));
    state.classList.toggle("short", peer.lagging || !peer.connected);
  });
}

/** @param {Peer} peer */
function peerRow(peer) {
  const faction = game.status.seats[peer.seat]?.faction ?? NOBODY;
  const role = [game.world.factions[faction]?.name ?? (peer.host ? "no seat" : "spectator"), peer.host && "host", peer.self && "you"].filter(Boolean).join(", ");
  const action = game.status.hosting && !peer.self && !peer.kicked ? button("", () => kick(peer), "Kick") : "";
  return make("tr", "", make("th", "", swatch(colourOf(faction)), make("bdi", "", peer.name)), make("td", "", role), make("td", ""), make("td", ""), make("td", "", action));
}

/** @param {Peer} peer */
async function kick({ id, name }) {
  const sure = await confirmed(`Kick ${name}? They can't come back to this match.`, "Kick");
  // Another may have taken the place meanwhile.
  if (sure && game.status.peers.some((peer) => peer.id === id && peer.name === name)) ask("kick", { peer: id });
}

/** @param {Peer} peer */
function stateOf(peer) {
  if (peer.kicked) return "kicked";
  if (!peer.connected) return "away";
  if (peer.loading) return "loading";
  if (game.status.phase === "lobby") return "ready";
  return `${peer.lagging ? "lagging, " : ""}${peer.behind} behind`;
}

/** @param {string} id of a field with the invite; its button is id-copy */
export function offerCopy(id) {
  const copy = byId(`${id}-copy`);
  copy.addEventListener("click", async () => {
    input(id).select();
    setText(copy, await navigator.clipboard.writeText(game.status.invite).then(() => "Copied", () => "Press Ctrl+C"));
    setTimeout(setText, 2000, copy, "Copy");
  });
}
