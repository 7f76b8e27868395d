// The wait for players, in which they choose their seats and teams.

import { colourOf, game } from "../game.js";
import { ask } from "../link.js";
import { button, input, make, onClick, rebuild, setText, setValue, show, swatch } from "./dom.js";
import { offerCopy, updatePeers } from "./peers.js";

/** @import {Lobby} from "../wire.js" */

const DIFFICULTIES = ["easy", "normal", "hard"];

/** In place of a difficulty: the seat waits for a player. */
const OPEN = "open";

offerCopy("lobby-invite");
onClick("start", () => ask("start"));

export function updateLobby() {
  const { phase, peers, players, invite, hosting, lobby } = game.status;
  show("lobby", phase === "lobby");
  document.body.classList.toggle("in-lobby", phase === "lobby");
  if (phase !== "lobby") return;
  const seated = peers.filter((peer) => peer.seat >= 0).length;
  setText("lobby-count", `${seated} of ${players} players are here.${hosting || seated < players ? "" : " Waiting for the host to start."}`);
  setValue("lobby-invite", invite);
  show("lobby-host", hosting);
  show("lineup", lobby);
  if (lobby) updateSeats(lobby);
  updatePeers("lobby-peers");
}

/** @param {Lobby} lobby */
function updateSeats({ seats, teams }) {
  const { peers, hosting, seat: own } = game.status;
  const names = seats.map((_, seat) => peers.find((peer) => peer.seat === seat)?.name);
  rebuild("lineup-rows", [names, teams, hosting, own], () => names.map((name, seat) => seatRow(seat, name, teams)));
  seats.forEach(({ team, difficulty, closed }, seat) => {
    setValue(`team-${seat}`, team);
    if (names[seat] !== undefined) return;
    setValue(`holder-${seat}`, closed ? difficulty : OPEN);
    show(`sit-${seat}`, !closed && own >= 0);
  });
}

/** @param {number} seat @param {string | undefined} player @param {number[]} teams */
function seatRow(seat, player, teams) {
  const { hosting, seat: own, seats } = game.status;
  const { faction } = seats[seat];
  const { name } = game.world.factions[faction];
  /** @param {object} change */
  const choose = (change) => ask("lineup", { seat, ...game.status.lobby?.seats[seat], ...change });
  const team = list(`team-${seat}`, `Team of ${name}`, hosting || seat === own, teams.map((t, i) => new Option(`Team ${i + 1}`, String(t))),
    (value) => choose({ team: Number(value) }));
  const holders = [new Option("Open", OPEN), ...DIFFICULTIES.map((level, i) => new Option(`AI, ${level}`, String(i)))];
  const holder = list(`holder-${seat}`, `Player of ${name}`, hosting, holders, (value) => {
    if (value !== OPEN) choose({ team: Number(input(team.id).value), difficulty: Number(value) });
    ask("close", { seat, on: value !== OPEN });
  });
  const sit = Object.assign(button("", () => ask("sit", { seat }), "Sit here"), { id: `sit-${seat}` });
  const cells = player === undefined ? [holder, team, sit] : [make("bdi", "", player), team, seat === own ? "you" : ""];
  return make("tr", "", make("th", "", swatch(colourOf(faction)), name), ...cells.map((cell) => make("td", "", cell)));
}

/** @param {string} id @param {string} ariaLabel @param {boolean} enabled @param {Node[]} options @param {(value: string) => void} chosen */
function list(id, ariaLabel, enabled, options, chosen) {
  const element = Object.assign(make("select", "", ...options), { id, ariaLabel, disabled: !enabled });
  element.addEventListener("change", () => chosen(input(id).value));
  return element;
}
