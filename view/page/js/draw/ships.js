// Ships, their fields, shields and effects, and the marks on those that are selected.

import { fleet } from "../fleet.js";
import { game } from "../game.js";
import { selection } from "../selection.js";
import { fieldOf, HIDDEN, shieldOf, SHIP, WHOLE } from "../wire.js";
import { Picture, Shape } from "./sprites.js";
import { EFFECT_INKS, Ink, theme, shipSize } from "./theme.js";

/** @import {Camera} from "../camera.js" */
/** @import {Batch} from "./sprites.js" */

/** Below this zoom, engines and hull bars would be specks. */
const DETAIL_ZOOM = 0.8;

/** By the kind of effect. */
const EFFECT_SIGNS = [Picture.slow, Picture.stun, Picture.boost, Picture.weaken, Picture.expose, Picture.protect, Picture.eye];

/** The opacity of a ship that its enemies can't see. */
const GHOST = 0.35;

/** @param {Batch} batch @param {Camera} camera */
export function addFields(batch, camera) {
  const { classes } = game.world;
  const { table, x, y } = fleet;
  const anyCloak = classes.some((c) => c.cloaked);
  const reaches = classes.map((c) => Math.max(c.field, c.gravity, c.aura.radius, anyCloak ? c.detect : 0));
  for (let row = 0, at = 0; row < fleet.count; row++, at += SHIP.width) {
    const reach = reaches[table[at + SHIP.class]];
    if (!reach || !camera.sees(x[row], y[row], reach)) continue;
    const { field, gravity, aura, detect } = classes[table[at + SHIP.class]];
    const ink = theme.inks[table[at + SHIP.faction]];
    const strength = fieldOf(table[at + SHIP.shields]);
    if (detect && anyCloak) batch.add(Shape.ring, x[row], y[row], detect, ink, 0.18);
    if (aura.radius) batch.add(Shape.ring, x[row], y[row], aura.radius, EFFECT_INKS[aura.kind], 0.25);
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
    const state = fleet.state[row];
    const opacity = state & HIDDEN ? GHOST : 1;
    if (detailed && fleet.flying[row]) {
      const [behindX, behindY] = [x[row] - Math.cos(heading[row]) * size, y[row] - Math.sin(heading[row]) * size];
      batch.add(Shape.glow, behindX, behindY, 1.3 * size, ink, 0.9 * opacity, heading[row], 0.5 * size);
    }
    batch.add(theme.pictures[kind], x[row], y[row], size, ink, opacity, heading[row]);
    const hull = table[at + SHIP.hull] / WHOLE;
    const shield = shieldOf(table[at + SHIP.shields]);
    if (shield) batch.add(Shape.shell, x[row], y[row], 1.3 * size, Ink.shield, (0.15 + 0.55 * shield) * opacity);
    if (detailed && hull > 0 && hull < 0.7) addBar(batch, x[row], y[row] - 1.2 * size, 0.7 * size, hull, camera.zoom);
    if (state & ~HIDDEN) addSigns(batch, x[row], y[row] + 1.2 * size, state, (detailed ? 6 : 4) / Math.min(camera.zoom, camera.zoom ** 0.5));
  }
}

/**
 * A row of signs, one for each effect that a ship is under.
 * @param {Batch} batch
 * @param {number} x the middle of its top
 * @param {number} y
 * @param {number} state of the ship
 * @param {number} size half the side of a sign
 */
function addSigns(batch, x, y, state, size) {
  let signs = 0;
  for (let kind = 0; kind < EFFECT_SIGNS.length; kind++) signs += (state >> kind) & 1;
  for (let kind = 0, place = 1 - signs; kind < EFFECT_SIGNS.length; kind++) {
    if (!((state >> kind) & 1)) continue;
    batch.add(EFFECT_SIGNS[kind], x + 0.9 * size * place, y + size, size, EFFECT_INKS[kind]);
    place += 2;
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
