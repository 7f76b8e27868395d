// The planet view, from the ground up.

import { clamp, viewport } from "../camera.js";
import { game } from "../game.js";
import { cellAt, middleOf } from "../ground.js";
import { receipts, wormholeRadius } from "../input/orders.js";
import { pointer } from "../input/pointer.js";
import { cellsBetween, tool } from "../input/tool.js";
import { place, planetCamera as camera } from "../place.js";
import { artOfPart } from "./art.js";
import { drawBackdrop } from "./backdrop.js";
import { addEffects, addShots } from "./fire.js";
import { Ink } from "./livery.js";
import { drawBox, label } from "./overlay.js";
import { addFields, addShips } from "./ships.js";
import { Batch, Picture, Shape } from "./sprites.js";
import { addWorks, drawGround, partSize } from "./structures.js";

const batch = new Batch();

export function drawPlanet() {
  drawBackdrop(camera, place.planet, game.world.radius);
  drawGround(camera);
  batch.clear();
  addWormholes();
  addWorks(batch, camera);
  addFields(batch, camera);
  addShips(batch, camera);
  addShots(batch, camera);
  addEffects(batch, camera);
  addReceipts();
  addTool();
  batch.draw(camera);
  if (pointer.dragFrom && !tool.held) drawBox(camera.toScreen(pointer.dragFrom), pointer.at);
}

function addWormholes() {
  const radius = wormholeRadius();
  for (const wormhole of game.world.planets[place.planet].wormholes) {
    const { name } = game.world.planets[wormhole.to];
    const at = camera.toScreen(wormhole);
    if (camera.sees(wormhole.x, wormhole.y, radius)) {
      batch.add(Shape.wormhole, wormhole.x, wormhole.y, 1.3 * radius, Ink.wormhole);
      label(name, { x: at.x, y: at.y + radius * camera.zoom + 10 }, "#cfc6ff");
      continue;
    }
    // A signpost on the way to a wormhole that is out of sight, clear of the panels.
    const [dx, dy] = [at.x - viewport.width / 2, at.y - viewport.height / 2];
    const share = clamp(Math.min((viewport.width / 2 - 60) / Math.abs(dx), (viewport.height / 2 - (dy > 0 ? 150 : 75)) / Math.abs(dy)), 0, 1);
    const post = { x: viewport.width / 2 + dx * share, y: viewport.height / 2 + dy * share };
    const { x, y } = camera.toWorld(post);
    batch.add(Picture.kite, x, y, 8 / camera.zoom, Ink.wormhole, 0.8, Math.atan2(dy, dx));
    label(name, { x: post.x, y: post.y + 17 }, "#a79ddf", "500 11px");
  }
}

function addReceipts() {
  for (const { x, y, age, kind, part, rotation } of receipts()) {
    if (part) {
      batch.add(Picture[artOfPart(part)], x, y, partSize(), Ink.white, 0.7 * (1 - age), (rotation * Math.PI) / 2);
      continue;
    }
    const ink = kind === "attack" ? Ink.danger : kind === "travel" ? Ink.wormhole : Ink.white;
    const radius = (8 + 22 * (1 - age) ** 2) / camera.zoom;
    batch.add(Shape.ring, x, y, radius, ink, 1 - age);
    if (kind === "attack") batch.add(Picture.swords, x, y, 11 / camera.zoom, ink, 1 - age);
    else batch.add(Shape.glow, x, y, radius, ink, 1 - age);
  }
}

/** Shows what a click or the present drag would do with the tool in hand. */
function addTool() {
  const { held } = tool;
  if (!held) return;
  const here = camera.toWorld(pointer.at);
  if (held.verb === "act") {
    batch.add(Shape.ring, here.x, here.y, 14 / camera.zoom, Ink.white);
    return;
  }
  for (const { cell, rotation } of cellsBetween(cellAt(pointer.dragFrom ?? here), cellAt(here))) {
    const { x, y } = middleOf(cell);
    batch.add(Shape.solid, x, y, 0.9 * partSize(), held.verb === "demolish" ? Ink.danger : Ink.white, 0.25);
    if (held.verb === "build") batch.add(Picture[artOfPart(held.name)], x, y, partSize(), Ink.white, 0.7, (rotation * Math.PI) / 2);
  }
}
