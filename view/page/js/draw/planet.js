// The planet view, from the ground up.

import { game } from "../game.js";
import { orderMarks } from "../input/pending.js";
import { pointer } from "../input/pointer.js";
import { aimsOf, tool } from "../input/tool.js";
import { place, planetCamera as camera } from "../place.js";
import { mouths } from "../wormholes.js";
import { drawBackdrop } from "./backdrop.js";
import { addEffects, addShots } from "./fire.js";
import { drawBox, label } from "./overlay.js";
import { addQueues, addRallies } from "./plans.js";
import { addFields, addShips } from "./ships.js";
import { Batch, inkOfNumber, Picture, Shape } from "./sprites.js";
import { addAsteroids, addBeams, addMarkers, drawScenery } from "./structures.js";
import { Ink, orderInk, spriteOfShape } from "./theme.js";

/** @import {Point} from "../camera.js" */

const batch = new Batch();

export function drawPlanet() {
  drawBackdrop(camera, place.planet, game.world.radius);
  drawScenery(camera);
  batch.clear();
  addAsteroids(batch);
  addWormholes();
  addMarkers(batch, camera);
  addBeams(batch);
  addRallies(batch, camera);
  addQueues(batch, camera);
  addFields(batch, camera);
  addShips(batch, camera);
  addShots(batch, camera);
  addEffects(batch, camera);
  addOrderMarks();
  addTool();
  batch.draw(camera);
  if (pointer.dragFrom && !tool.held) drawBox(camera.toScreen(pointer.dragFrom), pointer.at);
}

function addWormholes() {
  for (const { to, x, y, radius, angle } of mouths()) {
    batch.add(Shape.wormhole, x, y, 1.3 * radius, Ink.wormhole);
    if (angle !== undefined) {
      batch.add(Shape.ring, x, y, radius, Ink.wormhole);
      batch.add(Picture.dart, x + 1.4 * radius * Math.cos(angle), y + 1.4 * radius * Math.sin(angle), 0.45 * radius, Ink.wormhole, 1, angle);
    }
    const side = Math.sin(angle ?? 0) > 0.5 ? -1 : 1; // away from a signpost's arrow
    label(game.world.planets[to].name, camera.toScreen({ x, y: y + side * (radius + 9 / camera.zoom) }), "#cfc6ff");
  }
}

/** A trip is marked at the wormhole that leads straight to its end, if one does. */
function addOrderMarks() {
  for (const mark of orderMarks()) {
    const { age, kind, planet } = mark;
    const at = kind === "travel" ? mouths().findLast(({ to }) => to === planet) : planet === place.planet && mark;
    if (!at) continue;
    if (mark.preview) {
      addPreview(mark, mark, 0.7 * (1 - age));
      continue;
    }
    const { x, y } = at;
    const ink = orderInk(kind);
    const radius = (8 + 22 * (1 - age) ** 2) / camera.zoom;
    batch.add(Shape.ring, x, y, radius, ink, 1 - age);
    if (ink === Ink.danger) batch.add(Picture.swords, x, y, 11 / camera.zoom, ink, 1 - age);
    else batch.add(Shape.glow, x, y, radius, ink, 1 - age);
  }
}

/** Shows what a click or the present drag would do with the tool in hand. */
function addTool() {
  const { held } = tool;
  if (!held) return;
  const here = camera.toWorld(pointer.at);
  const { action } = held;
  if (!action?.grid) batch.add(Shape.ring, here.x, here.y, 14 / camera.zoom, held.verb === "order" ? orderInk(held.name) : Ink.white);
  if (!action) return;
  for (const aim of aimsOf(action, pointer.dragFrom ?? here, here)) {
    if (action.grid) batch.add(Shape.solid, aim.x, aim.y, action.grid / 2, action.colour ? inkOfNumber(action.colour) : Ink.white, 0.25);
    if (action.preview) addPreview(action, aim, 0.7);
  }
}

/** @param {{shape: number, preview: number}} picture @param {Point & {turns: number}} aim @param {number} opacity */
function addPreview({ shape, preview }, { x, y, turns }, opacity) {
  batch.add(spriteOfShape(shape), x, y, preview, Ink.white, opacity, (turns * Math.PI) / 2);
}
