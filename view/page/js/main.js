// Takes in what the server sends, and renders at every animation frame.

import { brokenFiles } from "./assets.js";
import { drawGalaxy } from "./draw/galaxy.js";
import { beginScene } from "./draw/gl.js";
import { drawMinimap } from "./draw/minimap.js";
import { clearOverlay } from "./draw/overlay.js";
import { drawPlanet } from "./draw/planet.js";
import { loadTheme } from "./draw/theme.js";
import { effects } from "./effects.js";
import { fleet } from "./fleet.js";
import { clearPlanet, game, setStatus } from "./game.js";
import { listenToKeys, panByKeys } from "./input/keys.js";
import { listenToPointer } from "./input/pointer.js";
import { ask, askForFrame, connect } from "./link.js";
import { updateBriefing } from "./panels/briefing.js";
import { updateCard } from "./panels/card.js";
import { clearLog, logEvents } from "./panels/chat.js";
import { confirmed, setText, show } from "./panels/dom.js";
import { updateEnding } from "./panels/ending.js";
import { updateHelp } from "./panels/help.js";
import { updateHud } from "./panels/hud.js";
import { updateLobby } from "./panels/lobby.js";
import { updateMemory } from "./panels/memory.js";
import { updateMenu } from "./panels/menu.js";
import { notify, showNotices, updateNotices } from "./panels/notices.js";
import { updateOrders } from "./panels/orders.js";
import { updatePlans } from "./panels/plans.js";
import { updateRoster } from "./panels/roster.js";
import { updateSpectator } from "./panels/spectator.js";
import { updateTimeline } from "./panels/timeline.js";
import { fitCamera, forgetPlanet, goTo, look, mapCamera, place, planetCamera, seek } from "./place.js";
import { selection } from "./selection.js";
import { restoreTab, saveTab } from "./storage.js";
import { PLANET, SECRET } from "./wire.js";

/** @import {Scenery, Status, Tables, World} from "./wire.js" */

/** The panels follow the player's own input at least this often. */
const PANEL_MS = 100;

const PANELS = [
  updateHud, updateSpectator, updateMemory, updateBriefing, updateRoster, updateOrders, updatePlans, updateCard, updateTimeline,
  updateLobby, updateMenu, updateHelp, updateEnding, updateNotices,
];

let started = false;
let caughtUp = false;
let lastRender = 0;
let lastPanels = -Infinity;

/** @param {World} world */
function receiveWorld(world) {
  if (started && world.server !== game.world.server) location.reload();
  game.world = world;
  loadTheme();
  planetCamera.extent = world.radius;
  mapCamera.extent = world.planets.reduce((most, { x, y }) => Math.max(most, Math.abs(x), Math.abs(y)), 200);
  clearLog();
  clearPlanet();
  caughtUp = false;
}

/** @param {Status} status @param {Tables} tables @param {Scenery} scenery */
function receiveFrame(status, tables, scenery) {
  const tookSeat = started && status.seat >= 0 && status.seat !== game.status.seat && !game.status.timeline;
  const jumped = status.timeline?.seeks !== game.status.timeline?.seeks;
  setStatus(status);
  if (!game.world.planets) {
    setText("splash", `Loading the match… ${Math.round(100 * status.loaded)}% ${status.failure}`);
    return;
  }
  if (!started) start();
  if (tookSeat) goTo(status.seats[status.seat].view);
  if (status.seat >= 0) place.following = -1;
  const followed = status.seats[place.following]?.view ?? SECRET;
  if (followed !== SECRET) goTo(followed);
  logEvents(status.events, caughtUp);
  showNotices(status.notices);
  caughtUp = true;
  lastPanels = -Infinity;

  game.tables.sites = tables.sites ?? game.tables.sites;
  game.tables.fleets = tables.fleets ?? game.tables.fleets;
  // A frame may still be of the planet that the player has just left.
  if (tables.planet?.[PLANET.visit] === place.visit) receivePlanet(tables.planet, tables, scenery);
  if (jumped) fleet.catchUp();
}

/** @param {Int32Array} planet @param {Tables} tables @param {Scenery} scenery */
function receivePlanet(planet, tables, scenery) {
  const { memory } = game.status;
  if (memory && !game.memory) forgetPlanet();
  game.memory = memory;
  Object.assign(game.scenery, scenery);
  Object.assign(game.tables, tables);
  if (memory && !place.aimed) fitCamera();
  if (!tables.ships) return;
  const ran = planet[PLANET.clock] !== fleet.clock;
  if (!fleet.advance(tables.ships, planet[PLANET.clock])) effects.clear();
  selection.expire();
  if (ran) {
    fleet.aim(game.tables.events);
    effects.add(game.tables.events, planet[PLANET.delta], planet[PLANET.shotsFly] > 0);
  }
  if (!place.aimed) fitCamera();
}

function start() {
  started = true;
  if (!restoreTab()) {
    mapCamera.frame(game.world.planets, 1.8);
    goTo(game.status.seats[Math.max(game.status.seat, 0)]?.view ?? 0);
    if (game.status.timeline?.first === game.status.step) ask("pause", { on: false });
  }
  if (brokenFiles.length) notify(`These images can't be read: ${brokenFiles.join(", ")}`, true);
  listenToPointer();
  listenToKeys();
  addEventListener("pagehide", saveTab);
}

/** @param {number} now in milliseconds */
function render(now) {
  requestAnimationFrame(render);
  const seconds = (now - lastRender) / 1000;
  lastRender = now;
  askForFrame(look(), selection.ids);
  if (!started) return;

  if (!seek()) notify("None of those ships can be found.", true);
  panByKeys(Math.min(seconds, 0.1));
  fleet.animate(seconds * game.status.speed);
  beginScene();
  clearOverlay();
  if (place.onMap) {
    drawGalaxy();
  } else {
    drawPlanet();
    drawMinimap();
  }
  // The planet's panels would take clicks that are meant for the map, so they go in its first picture.
  if (now - lastPanels < PANEL_MS && place.onMap === document.body.classList.contains("on-map")) return;
  lastPanels = now;
  for (const update of PANELS) update();
  show("splash", false);
}

function showOffline() {
  show("offline", game.status.phase !== "ended");
}

/** @param {boolean} open */
function showConnection(open) {
  game.status.pending = [];
  if (open) show("offline", false);
  else if (game.world.fromStart) fetch(".", { method: "HEAD" }).then(() => location.reload(), showOffline);
  else showOffline();
}

connect({
  world: receiveWorld,
  frame: receiveFrame,
  refused: (reason) => notify(reason, true),
  warned: (warning) => confirmed(warning, "Do it"),
  connection: showConnection,
});
requestAnimationFrame(render);
