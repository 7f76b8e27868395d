// What a class can do, in words.

import { game } from "../game.js";
import { EFFECTS } from "../wire.js";

/** @import {ShipClass, ShipEffect, Weapon} from "../wire.js" */

const numbers = new Intl.NumberFormat("en", { maximumFractionDigits: 2 });

/** @param {number} n */
const number = (n) => numbers.format(n);

/** @param {unknown[]} parts of which the false ones are left out */
const line = (...parts) => parts.filter(Boolean).join(" · ");

/** @param {ShipClass} c @returns {string[]} */
export function factsOf(c) {
  const { aura } = c;
  return [
    line(
      `Hull ${number(c.hull)}${c.regen ? ` +${number(c.regen)}/s` : ""}`,
      c.armour && `${c.armour} armour`,
      c.shield && `shield ${number(c.shield)}${c.shieldRegen ? ` +${number(c.shieldRegen)}/s` : ""}`,
      c.taken !== 1 && `takes ×${number(c.taken)}`,
      `speed ${number(c.speed)}`,
    ),
    ...c.weapons.map(describeWeapon),
    line(
      c.scout && game.world.fog && "sees through wormholes",
      c.cloaked && "cloaked",
      c.detect && `detects within ${number(c.detect)}`,
      c.field && `forcefield ${number(c.field)}`,
      c.gravity && `gravity ${number(c.gravity)}`,
      aura.radius && `${describeEffect(aura)} on ${aura.allies ? "allies" : "enemies"} within ${number(aura.radius)}`,
      c.drones && `carries ${c.drones} × ${game.world.classes[c.droneClass].name}`,
    ),
  ].filter(Boolean);
}

/** @param {Weapon} weapon */
function describeWeapon({ damage, reload, range, blast, against, effect }) {
  return line(
    `${number(damage)} damage every ${number(reload)} s`,
    `range ${number(range)}`,
    blast && `blast ${number(blast)}`,
    Object.entries(against).map(([armour, factor]) => `×${number(factor)} ${armour}`).join(", "),
    effect.time && `${describeEffect(effect)} for ${number(effect.time)} s`,
  );
}

/** @param {ShipEffect} effect */
function describeEffect({ kind, strength }) {
  return EFFECTS[kind] + (strength ? ` ${Math.round(100 * strength)}%` : "");
}
