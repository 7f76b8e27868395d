// The table of who is in the match, for the lobby and the menu.

import { colourOf, game } from "../game.js";
import { ask } from "../link.js";
import { NOBODY } from "../wire.js";
import { button, byId, input, make, rebuild, setText, swatch } from "./dom.js";

/** @import {Peer} from "../wire.js" */

/** @param {string} id of a table's body */
export function updatePeers(id) {
  const { peers, hosting } = game.status;
  const rows = rebuild(id, [hosting, peers.map((p) => [p.id, p.name, p.seat, p.host])], () => peers.map(peerRow)).children;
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
  const role = [game.world.factions[faction]?.name ?? "no seat", peer.host && "host", peer.self && "you"].filter(Boolean).join(", ");
  const kick = game.status.hosting && !peer.self ? button("", () => ask("kick", { peer: peer.id }), "Kick") : "";
  return make("tr", "", make("th", "", swatch(colourOf(faction)), make("bdi", "", peer.name)), make("td", "", role), make("td", ""), make("td", ""), make("td", "", kick));
}

/** @param {Peer} peer */
function stateOf(peer) {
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
    await navigator.clipboard.writeText(input(id).value);
    setText(copy, "Copied");
    setTimeout(setText, 2000, copy, "Copy");
  });
}
