// The whole planet in a corner. A click moves the camera or aims an order, and a right click gives an order.

import { viewport } from "../camera.js";
import { fleet } from "../fleet.js";
import { colourOf, game } from "../game.js";
import { orderAt } from "../input/orders.js";
import { buttonOf, RIGHT } from "../input/pointer.js";
import { tool, useTool } from "../input/tool.js";
import { landmarks } from "../markers.js";
import { byId } from "../panels/dom.js";
import { place, planetCamera as camera } from "../place.js";
import { SHIP } from "../wire.js";
import { climateOf } from "./backdrop.js";
import { obstacles } from "./structures.js";

/** More dots than this add nothing at this size. */
const MOST_DOTS = 1500;

/** How near a wormhole a click must be. */
const MOUTH_PIXELS = 7;

const canvas = /** @type {HTMLCanvasElement} */ (byId("minimap"));
const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
/** What it was last drawn from. @type {unknown[]} */
let drawn = [];

/** @param {PointerEvent} event */
function placeOf(event) {
  const scale = (2 * game.world.radius) / canvas.clientWidth;
  return { x: event.offsetX * scale - game.world.radius, y: event.offsetY * scale - game.world.radius };
}

canvas.addEventListener("pointerdown", (event) => {
  const at = placeOf(event);
  if (buttonOf(event) === RIGHT) {
    if (tool.held) tool.held = undefined;
    else orderAt(at, event.shiftKey, (MOUTH_PIXELS * 2 * game.world.radius) / canvas.clientWidth);
  } else if (tool.held?.verb === "order" || tool.held?.verb === "rally") {
    useTool(tool.held, at, at, event.shiftKey);
  } else {
    camera.moveTo(at);
    canvas.setPointerCapture(event.pointerId);
  }
});
canvas.addEventListener("pointermove", (event) => {
  if (event.buttons === 1 && canvas.hasPointerCapture(event.pointerId)) camera.moveTo(placeOf(event));
});

export function drawMinimap() {
  // The clock would not do for the tables: it stands still in a pause, and on a planet that is out of sight.
  const state = [place.planet, fleet.table, game.tables.obstacles, camera.x, camera.y, camera.zoom, viewport.width, viewport.height];
  if (state.every((part, i) => part === drawn[i])) return;
  drawn = state;

  const { radius } = game.world;
  const dot = (2 * radius) / canvas.width;
  const { low, high, air } = climateOf(place.planet);
  pen.reset();
  pen.setTransform(1 / dot, 0, 0, 1 / dot, canvas.width / 2, canvas.height / 2);
  const ground = pen.createRadialGradient(0, 0, 0, 0, 0, radius);
  ground.addColorStop(0, high);
  ground.addColorStop(1, low);
  Object.assign(pen, { fillStyle: ground, strokeStyle: `${air}88`, lineWidth: 2 * dot });
  pen.arc(0, 0, radius - dot, 0, 2 * Math.PI);
  pen.fill();
  pen.stroke();

  pen.fillStyle = "#8a827b";
  for (const obstacle of obstacles()) {
    pen.beginPath();
    pen.arc(obstacle.x, obstacle.y, Math.max(obstacle.radius, dot), 0, 2 * Math.PI);
    pen.fill();
  }
  Object.assign(pen, { strokeStyle: "#a996ff", lineWidth: 3 * dot });
  for (const { x, y } of game.world.planets[place.planet].wormholes) {
    pen.beginPath();
    pen.arc(x, y, 6 * dot, 0, 2 * Math.PI);
    pen.stroke();
  }
  for (const landmark of landmarks()) {
    pen.fillStyle = colourOf(landmark.faction);
    pen.fillRect(landmark.x - 5 * dot, landmark.y - 5 * dot, 10 * dot, 10 * dot);
  }
  let faction = NaN;
  for (let row = 0; row < fleet.count; row += Math.ceil(fleet.count / MOST_DOTS)) {
    if (faction !== fleet.get(row, SHIP.faction)) pen.fillStyle = colourOf((faction = fleet.get(row, SHIP.faction)));
    pen.fillRect(fleet.x[row] - 2 * dot, fleet.y[row] - 2 * dot, 4 * dot, 4 * dot);
  }
  const corner = camera.toWorld({ x: 0, y: 0 });
  Object.assign(pen, { strokeStyle: "#ffffffcc", lineWidth: 2 * dot });
  pen.strokeRect(corner.x, corner.y, viewport.width / camera.zoom, viewport.height / camera.zoom);
}
