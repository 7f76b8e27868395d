// The WebSocket to the local peer. The server sends a frame only when asked, so a slow or hidden
// tab skips steps and nothing queues up for it.

import { readTables } from "./wire.js";

/** @import {Scenery, Status, Tables, World} from "./wire.js" */

/**
 * @typedef {object} Listener
 * @property {(world: World) => void} world
 * @property {(status: Status, tables: Tables, scenery: Scenery) => void} frame
 * @property {(reason: string) => void} refused
 * @property {(open: boolean) => void} connection
 */

const REDIAL_MS = 1000;

/** The ids of this many ships always fit in a request. */
const MOST_FOLLOWED = 90000;

/** @type {WebSocket | undefined} */
let socket;
let framePending = false;
let lastLook = "";

/** @param {Listener} listener */
export function connect(listener) {
  let latest = readTables(new ArrayBuffer());
  socket = new WebSocket(new URL("socket", location.href.replace(/^http/, "ws")));
  socket.binaryType = "arraybuffer";
  socket.addEventListener("open", () => {
    framePending = false;
    lastLook = "";
    listener.connection(true);
  });
  socket.addEventListener("close", () => {
    listener.connection(false);
    setTimeout(connect, REDIAL_MS, listener);
  });
  socket.addEventListener("message", ({ data }) => {
    if (data instanceof ArrayBuffer) {
      latest = readTables(data);
      return;
    }
    const { world, status, refused } = JSON.parse(data);
    if (world) listener.world(world);
    if (refused) listener.refused(refused);
    if (status) {
      framePending = false;
      listener.frame(status, latest.tables, latest.scenery);
      latest = readTables(new ArrayBuffer());
    }
  });
}

/**
 * Sends a request; request.go lists them.
 * @param {string} verb
 * @param {object} [details]
 */
export function ask(verb, details) {
  if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify({ verb, ...details }));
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
    ask("look", { look, ships: known ? undefined : [...selected].slice(0, MOST_FOLLOWED).map((id) => id >>> 0) });
  }
  lastLook = text;
  if (!framePending) ask("next");
  framePending = true;
}
