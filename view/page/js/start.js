// The start screen. Once something is running, the same address serves the game's page, so it only has to reload.

import { title } from "./assets.js";
import { button, byId, clock, confirmed, dialog, input, make, onClick, setText, show } from "./panels/dom.js";

/** @typedef {{name: string, saved: string, bytes: number}} ReplayFile */
/** @typedef {{scenarios: string[], scenarioDir: string, replays: ReplayFile[], replayDir: string, failure: string}} Offer */

const REPLAYS_AT_ONCE = 10;

/** What is typed in these is still there after a game. */
const KEPT = ["name", "scenario", "difficulty", "seed", "relay", "invite"];

const dates = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/**
 * Calls one of the routes in start.go. It throws the server's refusal.
 * @param {string} method
 * @param {string} path
 * @param {RequestInit} [more]
 */
async function call(method, path, more) {
  const { result, refused } = await (await fetch(path, { method, ...more })).json();
  if (refused) throw new Error(refused);
  return result;
}

/** @param {string} text or "" for none */
function complain(text) {
  setText("failure", text);
  show("failure", text);
}

/** @param {Error} error */
function report(error) {
  if (error.name !== "AbortError") complain(error instanceof TypeError ? `${title} does not answer: it has quit.` : error.message);
}

/** @param {string} doing what the player waits for @param {object} choice */
async function launch(doing, choice) {
  const cancel = new AbortController();
  const common = { name: input("name").value, relay: input("relay").value, mapPort: input("map-port").checked };
  for (const id of KEPT) sessionStorage.setItem(id, input(id).value);
  complain("");
  setText("busy-text", doing);
  dialog("busy").addEventListener("close", () => cancel.abort(), { once: true });
  dialog("busy").showModal();
  try {
    await call("POST", "launch", { body: JSON.stringify({ ...common, ...choice }), signal: cancel.signal });
    location.reload();
  } catch (error) {
    report(/** @type {Error} */ (error));
    dialog("busy").close();
  }
}

/** @param {string} kind */
function newGame(kind) {
  launch("Making the galaxy…", { kind, scenario: input("scenario").value, seed: input("seed").value, difficulty: input("difficulty").value });
}

/** @param {ReplayFile} file */
function replayRow({ name, saved, bytes }) {
  const path = `replays/${encodeURIComponent(name)}`;
  const when = dates.format(new Date(saved));
  const facts = make("bdi", "");
  /** @param {string} label @param {string} kind @param {string} hint */
  const opener = (label, kind, hint) => Object.assign(button("", () => launch("Opening the replay…", { kind, replay: name }), label), { name: kind, title: hint });
  const remove = async () => {
    if (await confirmed(`Delete the replay of ${when} for good?`, "Delete")) await call("DELETE", path).then(() => row.remove(), report);
  };
  const row = make("li", "",
    make("div", "", make("b", "", when), " ", facts, make("small", "", `${name} · ${(bytes / 1e6).toFixed(2)} MB`)),
    opener("Watch", "watch", "Watch it, and resume from any moment"), opener("Resume", "play", "Go on alone from its end"),
    opener("Host", "host", "Go on from its end with the other players"), Object.assign(button("", remove, "Delete"), { name: "delete" }));
  const describe = () => call("GET", path).then(
    ({ steps, players }) => setText(facts, ["", clock(steps), players.join(", ")].filter((text, i) => text || !i).join(" · ")),
    (error) => facts.append(make("span", "short", `· ${error.message}`)),
  );
  return { row, describe };
}

/** Lists some more replays. @param {ReplayFile[]} unlisted which it takes them from */
async function listReplays(unlisted) {
  const rows = unlisted.splice(0, REPLAYS_AT_ONCE).map(replayRow);
  byId("replays").append(...rows.map(({ row }) => row));
  show("more", unlisted.length);
  // Each reads a whole file, and a launch should not have to wait for a connection.
  await rows.reduce((earlier, { describe }) => earlier.then(describe), Promise.resolve());
}

/** @param {Offer} offer */
function fill(offer) {
  byId("scenario").append(...offer.scenarios.map((name) => new Option(name)));
  for (const id of KEPT) input(id).value = sessionStorage.getItem(id) ?? input(id).value;
  input("scenario").value ||= offer.scenarios[0];
  setText("scenario-dir", offer.scenarioDir);
  setText("replay-dir", offer.replayDir);
  complain(offer.failure);
  show("screen", true);
  onClick("more", () => listReplays(offer.replays));
  listReplays(offer.replays);
}

function showGone() {
  show("screen", false);
  show("gone", true);
}

onClick("play", () => newGame("play"));
onClick("host", () => newGame("host"));
onClick("shuffle", () => (input("seed").value = String(Math.floor(1e6 * Math.random()))));
onClick("quit", () => fetch("quit", { method: "POST" }).then(showGone, showGone));
byId("joining").addEventListener("submit", (event) => {
  event.preventDefault();
  launch("Looking for the host…", { kind: "join", invite: input("invite").value, spectate: input("spectate").checked });
});

call("GET", "offer").then(fill, showGone);
call("GET", "launched").then(() => location.reload(), report);
