// The wait for players.

import { game } from "../game.js";
import { ask } from "../link.js";
import { onClick, setText, setValue, show } from "./dom.js";
import { offerCopy, updatePeers } from "./peers.js";

offerCopy("lobby-invite");
onClick("start", () => ask("start"));

export function updateLobby() {
  const { phase, peers, players, invite, hosting } = game.status;
  show("lobby", phase === "lobby");
  document.body.classList.toggle("in-lobby", phase === "lobby");
  if (phase !== "lobby") return;
  setText("lobby-count", `${peers.filter((peer) => peer.seat >= 0).length} of ${players} players are here.`);
  setValue("lobby-invite", invite);
  show("lobby-host", hosting);
  updatePeers("lobby-peers");
}
