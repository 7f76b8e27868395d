// Shots, hits, blasts, strikes, deaths and arrivals.

import { effects } from "../effects.js";
import { fleet } from "../fleet.js";
import { game } from "../game.js";
import { EventKind, SHOT, STEPS_A_SECOND, UNIT } from "../wire.js";
import { Shape } from "./sprites.js";
import { EFFECT_INKS, factionInk, Ink, theme, shipSize } from "./theme.js";

/** @import {Camera} from "../camera.js" */
/** @import {Effect} from "../effects.js" */
/** @import {Weapon} from "../wire.js" */
/** @import {Batch} from "./sprites.js" */

/**
 * Shots fly on from where the latest state had them, so each lands as the next state tells of its hit.
 * @param {Batch} batch
 * @param {Camera} camera
 */
export function addShots(batch, camera) {
  const { shots } = game.tables;
  const ms = (1000 * (fleet.shown - fleet.since)) / STEPS_A_SECOND;
  const scale = boltScale(camera);
  for (let at = 0; at < shots.length; at += SHOT.width) {
    const x = shots[at + SHOT.x] * UNIT;
    const y = shots[at + SHOT.y] * UNIT;
    const dx = shots[at + SHOT.toX] * UNIT - x;
    const dy = shots[at + SHOT.toY] * UNIT - y;
    const share = ms / shots[at + SHOT.msLeft];
    const weapon = game.world.classes[shots[at + SHOT.class]].weapons[shots[at + SHOT.weapon]];
    if (share < 1 && weapon && camera.sees(x + dx * share, y + dy * share, 20)) {
      addBolt(batch, x + dx * share, y + dy * share, Math.atan2(dy, dx), shots[at + SHOT.faction], weapon, scale);
    }
  }
}

/** @param {Camera} camera */
function boltScale(camera) {
  return Math.max(1, camera.zoom ** -0.6);
}

/**
 * @param {Batch} batch
 * @param {number} x
 * @param {number} y
 * @param {number} angle
 * @param {number} faction
 * @param {Weapon} weapon
 * @param {number} scale
 */
function addBolt(batch, x, y, angle, faction, weapon, scale) {
  const { blast, shotSpeed } = weapon;
  const size = scale * weightOf(weapon);
  const length = (blast ? 9 : Math.min(8 + shotSpeed / 60, 28)) * size;
  const breadth = (blast ? 7 : 3.2) * size;
  batch.add(Shape.glow, x, y, length, theme.inks[faction], 1, angle, breadth);
  batch.add(Shape.glow, x, y, 0.7 * length, flashOf(weapon), 0.8, angle, 0.55 * breadth);
}

/** Heavier weapons are drawn larger. @param {Weapon} [weapon] */
function weightOf(weapon) {
  return weapon ? Math.min(0.65 + Math.sqrt(weapon.damage) / 9, 1.6) : 1;
}

/** A weapon that leaves an effect flashes in its colour. @param {Weapon} [weapon] */
function flashOf(weapon) {
  return weapon?.effect.time ? EFFECT_INKS[weapon.effect.kind] : Ink.flash;
}

/** @param {Batch} batch @param {Camera} camera */
export function addEffects(batch, camera) {
  const scale = boltScale(camera);
  for (const effect of effects.live) {
    const age = (fleet.shown - effect.born) / effect.life;
    if (age >= 1 || !(effect.kind === EventKind.strike || camera.sees(effect.x, effect.y, 500))) continue;
    if (effect.kind === EventKind.death) addDeath(batch, effect, age, camera.zoom);
    else if (age >= 0) addEffect(batch, effect, age, scale);
  }
}

/** @param {Batch} batch @param {Effect} effect @param {number} age from 0 to 1 @param {number} scale */
function addEffect(batch, effect, age, scale) {
  const { x, y, weapon } = effect;
  const left = 1 - age;
  switch (effect.kind) {
    case EventKind.shot: {
      const [dx, dy] = [effect.toX - x, effect.toY - y];
      if (weapon) addBolt(batch, x + dx * age, y + dy * age, Math.atan2(dy, dx), effect.faction, weapon, scale);
      break;
    }
    case EventKind.strike: {
      const to = { x: effect.toX, y: effect.toY };
      batch.line(effect, to, 3.5 * scale, factionInk(effect.faction), 0.5 * left);
      batch.line(effect, to, 1.4 * scale, Ink.flash, left);
      batch.add(Shape.glow, to.x, to.y, 26 * scale, Ink.flash, left);
      break;
    }
    case EventKind.hit:
      batch.add(Shape.glow, x, y, (9 + 6 * age) * scale * weightOf(weapon), flashOf(weapon), left);
      break;
    case EventKind.blast: {
      const radius = weapon?.blast ?? 0;
      batch.add(Shape.glow, x, y, 1.5 * radius, Ink.fire, 0.7 * left);
      batch.add(Shape.bubble, x, y, radius * Math.sqrt(age), Ink.fire, left);
      break;
    }
    case EventKind.arrival:
      batch.add(Shape.glow, x, y, 22 * left * scale, Ink.wormhole, left);
      batch.add(Shape.ring, x, y, 18 * left * scale, factionInk(effect.faction), left);
  }
}

/** @param {Batch} batch @param {Effect} effect @param {number} age @param {number} zoom */
function addDeath(batch, effect, age, zoom) {
  const { x, y, born } = effect;
  const size = shipSize(game.world.classes[effect.class].radius, zoom);
  const ink = factionInk(effect.faction);
  if (age < 0) {
    // The ship has left the table, but its moment within a long step is still to come.
    batch.add(theme.pictures[effect.class], x, y, size, ink, 1, born * 100);
    return;
  }
  const left = 1 - age;
  batch.add(Shape.glow, x, y, size * (2.5 + 2.5 * age), Ink.fire, left);
  batch.add(Shape.glow, x, y, size * 2.6 * left, Ink.flash, left);
  for (let piece = 0; piece < 5; piece++) {
    const angle = born * 100 + piece * 1.3;
    const flown = size * (2.5 + (piece % 3)) * Math.sqrt(age);
    batch.add(Shape.glow, x + Math.cos(angle) * flown, y + Math.sin(angle) * flown, 0.8 * size, ink, left, angle, 0.25 * size);
  }
}
