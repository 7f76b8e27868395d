// Asteroids, bases, ore, trees and a game's own markers.

import { fleet } from "../fleet.js";
import { game } from "../game.js";
import { cellSize, machines, middleOf, nameOf, parts } from "../ground.js";
import { BEAM, MARKER, NODE, OBSTACLE, UNIT, WHOLE } from "../wire.js";
import { artOfPart } from "./art.js";
import { hashNoise } from "./backdrop.js";
import { addBar } from "./ships.js";
import { Batch, Picture, Shape } from "./sprites.js";
import { factionInk, Ink } from "./theme.js";

/** @import {Camera} from "../camera.js" */
/** @import {Part} from "../ground.js" */

/** In the order of Shape in extension.go. */
const MARKER_SPRITES = [Picture.dot, Picture.diamond, Picture.square, Picture.star, Shape.ring, Shape.bubble];

// What stands still is kept on the GPU until its table changes.
const nodes = { batch: new Batch(), table: game.tables.nodes };
const passive = { batch: new Batch(), table: game.tables.parts };

/** @param {Camera} camera */
export function drawGround(camera) {
  if (nodes.table !== game.tables.nodes) {
    nodes.table = game.tables.nodes;
    nodes.batch.clear();
    addNodes(nodes.batch, nodes.table);
  }
  if (passive.table !== game.tables.parts) {
    passive.table = game.tables.parts;
    passive.batch.clear();
    for (const part of parts()) addPart(passive.batch, part);
  }
  nodes.batch.draw(camera);
  passive.batch.draw(camera);
}

/** @param {Batch} batch @param {Int32Array} table */
function addNodes(batch, table) {
  for (let at = 0; at < table.length; at += NODE.width) {
    const [x, y] = [table[at + NODE.x], table[at + NODE.y]];
    const dice = hashNoise(x, y);
    if (table[at + NODE.tree]) batch.add(Picture.tree, x * UNIT, y * UNIT, 9 + 7 * dice, Ink.tree);
    else batch.add(Picture.ore, x * UNIT, y * UNIT, 6 + 4 * dice, Ink.ore, 1, 40 * dice);
  }
}

/** The planet's obstacles, in units. */
export function obstacles() {
  const table = game.tables.obstacles;
  return Array.from({ length: table.length / OBSTACLE.width }, (_, row) => {
    const at = row * OBSTACLE.width;
    return { x: table[at + OBSTACLE.x] * UNIT, y: table[at + OBSTACLE.y] * UNIT, radius: table[at + OBSTACLE.radius] * UNIT };
  });
}

/** @param {Batch} batch */
export function addAsteroids(batch) {
  for (const { x, y, radius } of obstacles()) batch.add(Shape.asteroid, x, y, radius, Ink.rock);
}

/** Half the side of the sprite whose picture fills a cell. */
export function partSize() {
  return 0.56 * cellSize();
}

/** @param {Batch} batch @param {Part} part */
function addPart(batch, part) {
  const { x, y } = middleOf(part);
  const angle = part.powered === undefined ? (part.rotation * Math.PI) / 2 : 0;
  if (part.level > 0) batch.add(Picture.dot, x + 1.5, y + 2, 0.8 * partSize(), Ink.black, 0.2);
  batch.add(Picture[artOfPart(nameOf(part))], x, y, partSize(), factionInk(part.faction), part.powered === false ? 0.55 : 1, angle);
  if (part.health < WHOLE) addBar(batch, x, y - 0.35 * cellSize(), 0.35 * cellSize(), part.health / WHOLE, 1.2);
}

/** @param {Batch} batch @param {Camera} camera */
export function addActiveStructures(batch, camera) {
  for (const machine of machines()) {
    const { x, y } = middleOf(machine);
    if (!camera.sees(x, y, 2 * cellSize())) continue;
    addPart(batch, machine);
    if (machine.powered) batch.add(Shape.glow, x, y, 1.3 * cellSize(), factionInk(machine.faction), 0.3 + 0.1 * Math.sin(fleet.shown / 3 + x));
  }
  const { beams, markers } = game.tables;
  for (let at = 0; at < beams.length; at += BEAM.width) {
    const row = fleet.find(beams[at + BEAM.ship]);
    if (row < 0) continue;
    const node = { x: beams[at + BEAM.x] * UNIT, y: beams[at + BEAM.y] * UNIT };
    const flicker = 0.55 + 0.25 * Math.sin(fleet.shown * 2 + row);
    batch.line(fleet.position(row), node, 1.2, Ink.flash, flicker);
    batch.add(Shape.glow, node.x, node.y, 12, Ink.fire, flicker);
  }
  for (let at = 0; at < markers.length; at += MARKER.width) {
    const radius = Math.max(markers[at + MARKER.radius] * UNIT, 3 / camera.zoom);
    const sprite = MARKER_SPRITES[markers[at + MARKER.shape]] ?? Picture.dot;
    batch.add(sprite, markers[at + MARKER.x] * UNIT, markers[at + MARKER.y] * UNIT, radius, factionInk(markers[at + MARKER.faction]));
  }
}
