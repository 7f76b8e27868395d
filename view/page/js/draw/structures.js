// Asteroids, and the scenery, markers and beams of the game's mods.

import { fleet } from "../fleet.js";
import { game } from "../game.js";
import { angleOf, BEAM, LANDMARK, levelOf, Light, lightOf, MARKER, OBSTACLE, shapeOf, UNIT, WHOLE } from "../wire.js";
import { addBar } from "./ships.js";
import { Batch, inkOfNumber, Picture, Shape } from "./sprites.js";
import { factionInk, Ink, spriteOfShape } from "./theme.js";

/** @import {Camera} from "../camera.js" */

/** Scenery is kept on the GPU until its table changes. @type {Record<string, {batch: Batch, table?: Int32Array}>} */
const layers = {};

/** @param {Camera} camera */
export function drawScenery(camera) {
  for (const [number, table] of Object.entries(game.scenery)) {
    const layer = (layers[number] ??= { batch: new Batch() });
    if (layer.table !== table) {
      layer.table = table;
      layer.batch.clear();
      for (const at of lowestFirst(table)) addMarker(layer.batch, table, at, table[at + MARKER.radius] * UNIT, 1.2);
    }
    layer.batch.draw(camera);
  }
}

/** Where the rows of a table of markers begin, in the order in which to draw them. @param {Int32Array} table */
function lowestFirst(table) {
  /** @type {number[][]} */
  const levels = [];
  for (let at = 0; at < table.length; at += MARKER.width) {
    const style = table[at + MARKER.style];
    if (shapeOf(style) !== LANDMARK) (levels[levelOf(style)] ??= []).push(at);
  }
  return levels.flat();
}

/** @param {Batch} batch @param {Int32Array} table @param {number} at @param {number} radius @param {number} zoom */
function addMarker(batch, table, at, radius, zoom) {
  const x = table[at + MARKER.x] * UNIT;
  const y = table[at + MARKER.y] * UNIT;
  const style = table[at + MARKER.style];
  const ink = table[at + MARKER.colour] ? inkOfNumber(table[at + MARKER.colour]) : factionInk(table[at + MARKER.faction]);
  const health = table[at + MARKER.health] / WHOLE;
  if (levelOf(style)) batch.add(Picture.dot, x + 1.5, y + 2, 0.8 * radius, Ink.black, 0.2);
  batch.add(spriteOfShape(shapeOf(style)), x, y, radius, ink, lightOf(style) === Light.dimmed ? 0.55 : 1, angleOf(style));
  if (health < 1) addBar(batch, x, y - 0.625 * radius, 0.625 * radius, health, zoom);
  if (lightOf(style) === Light.glowing) batch.add(Shape.glow, x, y, 2.3 * radius, ink, 0.3 + 0.1 * Math.sin(fleet.shown / 3 + x));
}

/** @type {{table?: Int32Array, order: number[]}} */
let sorted = { order: [] };

/** @param {Batch} batch @param {Camera} camera */
export function addMarkers(batch, camera) {
  const { markers } = game.tables;
  if (sorted.table !== markers) sorted = { table: markers, order: lowestFirst(markers) };
  for (const at of sorted.order) {
    const radius = Math.max(markers[at + MARKER.radius] * UNIT, 3 / camera.zoom);
    if (camera.sees(markers[at + MARKER.x] * UNIT, markers[at + MARKER.y] * UNIT, 2.3 * radius)) addMarker(batch, markers, at, radius, camera.zoom);
  }
}

/** @param {Batch} batch */
export function addBeams(batch) {
  const { beams } = game.tables;
  for (let at = 0; at < beams.length; at += BEAM.width) {
    const row = fleet.find(beams[at + BEAM.ship]);
    if (row < 0) continue;
    const to = { x: beams[at + BEAM.x] * UNIT, y: beams[at + BEAM.y] * UNIT };
    const flicker = 0.55 + 0.25 * Math.sin(fleet.shown * 2 + row);
    batch.line(fleet.position(row), to, 1.2, Ink.flash, flicker);
    batch.add(Shape.glow, to.x, to.y, 12, Ink.fire, flicker);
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
