// The planet view, from the ground up.

import { game } from "../game.js";
import { cellAt, middleOf } from "../ground.js";
import { orderMarks } from "../input/orders.js";
import { pointer } from "../input/pointer.js";
import { cellsBetween, isAimed, tool } from "../input/tool.js";
import { place, planetCamera as camera } from "../place.js";
import { mouths } from "../wormholes.js";
import { artOfPart } from "./art.js";
import { drawBackdrop } from "./backdrop.js";
import { addEffects, addShots } from "./fire.js";
import { drawBox, label } from "./overlay.js";
import { addQueues, addRallies } from "./plans.js";
import { addFields, addShips } from "./ships.js";
import { Batch, Picture, Shape } from "./sprites.js";
import { addActiveStructures, addAsteroids, drawGround, partSize } from "./structures.js";
import { Ink, orderInk } from "./theme.js";

const batch = new Batch();

export function drawPlanet() {
  drawBackdrop(camera, place.planet, game.world.radius);
  drawGround(camera);
  batch.clear();
  addAsteroids(batch);
  addWormholes();
  addActiveStructures(batch, camera);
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

function addOrderMarks() {
  for (const { x, y, age, kind, part, rotation } of orderMarks()) {
    if (part) {
      batch.add(Picture[artOfPart(part)], x, y, partSize(), Ink.white, 0.7 * (1 - age), (rotation * Math.PI) / 2);
      continue;
    }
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
  if (isAimed(held)) {
    batch.add(Shape.ring, here.x, here.y, 14 / camera.zoom, held.verb === "order" ? orderInk(held.name) : Ink.white);
    return;
  }
  for (const { cell, rotation } of cellsBetween(cellAt(pointer.dragFrom ?? here), cellAt(here))) {
    const { x, y } = middleOf(cell);
    batch.add(Shape.solid, x, y, 0.9 * partSize(), held.verb === "demolish" ? Ink.danger : Ink.white, 0.25);
    if (held.verb === "build") batch.add(Picture[artOfPart(held.name)], x, y, partSize(), Ink.white, 0.7, (rotation * Math.PI) / 2);
  }
}
