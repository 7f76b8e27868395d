// The WebSocket to the local peer. The server sends a frame only when asked, so a slow or hidden
// tab skips steps and nothing queues up for it.

import { title } from "./assets.js";
import { readTables } from "./wire.js";

/** @import {Scenery, Status, Tables, World} from "./wire.js" */

/**
 * @typedef {object} Listener
 * @property {(world: World) => void} world
 * @property {(status: Status, tables: Tables, scenery: Scenery) => void} frame
 * @property {(reason: string) => void} refused
 * @property {(warning: string) => Promise<boolean>} warned resolves to whether the player goes on
 * @property {(open: boolean) => void} connection
 */

/** @typedef {{refused?: string, warning?: string}} Answer */

const REDIAL_MS = 1000;

/** The ids of this many ships always fit in a request. The server hangs up on one that is too long. */
const MOST_SHIPS = 90000;

const OFFLINE = { refused: `${title} does not answer, so that was not done.` };

/** @type {WebSocket | undefined} */
let socket;
/** @type {Listener} */
let listener;
let framePending = false;
let lastLook = "";
let lastId = 0;

/** By the request's id. @type {Map<number, (answer: Answer) => void>} */
const unanswered = new Map();

/** @param {Listener} to */
export function connect(to) {
  listener = to;
  let latest = readTables(new ArrayBuffer());
  socket = new WebSocket(new URL("socket", location.href.replace(/^http/, "ws")));
  socket.binaryType = "arraybuffer";
  socket.addEventListener("open", () => {
    framePending = false;
    lastLook = "";
    listener.connection(true);
  });
  socket.addEventListener("close", () => {
    for (const answer of unanswered.values()) answer(OFFLINE);
    listener.connection(false);
    setTimeout(connect, REDIAL_MS, listener);
  });
  socket.addEventListener("message", ({ data }) => {
    if (data instanceof ArrayBuffer) {
      latest = readTables(data);
      return;
    }
    const { world, status, answers, ...answer } = JSON.parse(data);
    if (world) {
      listener.world(world);
    } else if (status) {
      framePending = false;
      listener.frame(status, latest.tables, latest.scenery);
      latest = readTables(new ArrayBuffer());
    } else {
      unanswered.get(answers)?.(answer);
    }
  });
}

/** @param {object} request @returns {boolean} whether the socket is open */
function send(request) {
  const open = socket?.readyState === WebSocket.OPEN;
  if (open) socket?.send(JSON.stringify(request));
  return open;
}

/**
 * Sends a request; request.go lists them. The player is told of a refusal, and asked about a warning.
 * @param {string} verb
 * @param {object} [details]
 * @returns {Promise<"taken" | "refused" | "cancelled">} An order that is taken is only pending.
 */
export async function ask(verb, details) {
  if (details && "ships" in details && Array.isArray(details.ships) && details.ships.length > MOST_SHIPS) {
    listener.refused(`One order can name at most ${MOST_SHIPS.toLocaleString("en")} ships. Select fewer.`);
    return "refused";
  }
  const id = ++lastId;
  /** @type {Answer} */
  const { refused, warning } = send({ verb, id, ...details }) ? await new Promise((resolve) => unanswered.set(id, resolve)) : OFFLINE;
  unanswered.delete(id);
  if (warning) return (await listener.warned(warning)) ? ask(verb, { ...details, sure: true }) : "cancelled";
  if (refused) listener.refused(refused);
  return refused ? "refused" : "taken";
}

/**
 * Tells the server what the camera shows and what is selected, and asks for a frame unless one is on its way.
 * @param {{planet: number, visit: number, at: number[], reach: number, map: boolean, seat: number, sight: number, selection: number}} look
 * @param {Set<number>} selected
 */
export function askForFrame(look, selected) {
  const text = JSON.stringify(look);
  if (text !== lastLook) {
    const known = lastLook && JSON.parse(lastLook).selection === look.selection;
    send({ verb: "look", look, ships: known ? undefined : [...selected].slice(0, MOST_SHIPS).map((id) => id >>> 0) });
  }
  lastLook = text;
  if (!framePending) send({ verb: "next" });
  framePending = true;
}

/** Ends the match or the replay for this peer. The socket then closes, and the page reloads as the start screen. */
export function leave() {
  fetch("leave", { method: "POST" }).catch(() => listener.refused(OFFLINE.refused));
}
