// Ships, their fields, and the marks on those that are selected.

import { fleet } from "../fleet.js";
import { game } from "../game.js";
import { selection } from "../selection.js";
import { SHIP, WHOLE } from "../wire.js";
import { Shape } from "./sprites.js";
import { Ink, theme, shipSize } from "./theme.js";

/** @import {Camera} from "../camera.js" */
/** @import {Batch} from "./sprites.js" */

/** Below this zoom, engines and hull bars would be specks. */
const DETAIL_ZOOM = 0.8;

/** @param {Batch} batch @param {Camera} camera */
export function addFields(batch, camera) {
  const { classes } = game.world;
  const { table, x, y } = fleet;
  for (let row = 0, at = 0; row < fleet.count; row++, at += SHIP.width) {
    const { field, gravity } = classes[table[at + SHIP.class]];
    if (!(field || gravity) || !camera.sees(x[row], y[row], Math.max(field, gravity))) continue;
    const ink = theme.inks[table[at + SHIP.faction]];
    const strength = table[at + SHIP.field] / WHOLE;
    if (gravity) batch.add(Shape.well, x[row], y[row], gravity, ink, 0.25);
    if (field && strength) batch.add(Shape.bubble, x[row], y[row], field, ink, 0.25 + 0.55 * strength);
  }
}

/** @param {Batch} batch @param {Camera} camera */
export function addShips(batch, camera) {
  const sizes = game.world.classes.map((c) => shipSize(c.radius, camera.zoom));
  const detailed = camera.zoom >= DETAIL_ZOOM;
  const { table, x, y, heading } = fleet;
  for (const row of selection.rows()) {
    batch.add(Shape.ring, x[row], y[row], sizes[fleet.get(row, SHIP.class)] + 1.5 / camera.zoom, Ink.white, 0.6);
  }
  for (let row = 0, at = 0; row < fleet.count; row++, at += SHIP.width) {
    const kind = table[at + SHIP.class];
    const size = sizes[kind];
    if (!camera.sees(x[row], y[row], 2 * size)) continue;
    const ink = theme.inks[table[at + SHIP.faction]];
    if (detailed && fleet.flying[row]) {
      const [behindX, behindY] = [x[row] - Math.cos(heading[row]) * size, y[row] - Math.sin(heading[row]) * size];
      batch.add(Shape.glow, behindX, behindY, 1.3 * size, ink, 0.9, heading[row], 0.5 * size);
    }
    batch.add(theme.pictures[kind], x[row], y[row], size, ink, 1, heading[row]);
    const hull = table[at + SHIP.hull] / WHOLE;
    if (detailed && hull < 0.7) addBar(batch, x[row], y[row] - 1.2 * size, 0.7 * size, hull, camera.zoom);
  }
}

/**
 * A bar that shows how much health is left.
 * @param {Batch} batch
 * @param {number} x
 * @param {number} y
 * @param {number} length half of it
 * @param {number} share
 * @param {number} zoom
 */
export function addBar(batch, x, y, length, share, zoom) {
  batch.add(Shape.solid, x, y, length, Ink.black, 0.6, 0, 1 / zoom);
  batch.add(Shape.solid, x - length * (1 - share), y, length * share, share < 0.3 ? Ink.danger : Ink.white, 0.7, 0, 1 / zoom);
}
