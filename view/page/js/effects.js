// Short-lived things that events leave behind. They age by the planet's clock, so a pause holds them.

import { fleet } from "./fleet.js";
import { game } from "./game.js";
import { EVENT, EventKind, STEPS_A_SECOND, UNIT } from "./wire.js";

/** @import {Weapon} from "./wire.js" */

/**
 * @typedef {object} Effect
 * @property {number} kind
 * @property {number} x
 * @property {number} y
 * @property {number} toX
 * @property {number} toY
 * @property {number} faction
 * @property {number} class
 * @property {Weapon} [weapon] of a shot, hit or blast
 * @property {number} born on the planet's clock
 * @property {number} life in steps
 */

/** More would only be a glare. */
const MOST = 2500;

const LIVES = { [EventKind.hit]: 2.5, [EventKind.blast]: 5, [EventKind.death]: 9, [EventKind.arrival]: 6, [EventKind.strike]: 5 };

export const effects = {
  /** @type {Effect[]} */
  live: [],

  clear() {
    this.live = [];
  },

  /**
   * @param {Int32Array} events of the planet's last run
   * @param {number} delta the steps that the run covered; its events are played out over as many
   * @param {boolean} shotsFly whether the shots table shows this planet's shots
   */
  add(events, delta, shotsFly) {
    this.live = this.live.filter((e) => e.born + e.life > fleet.shown);
    for (let at = 0; at < events.length && this.live.length < MOST; at += EVENT.width) {
      const kind = events[at + EVENT.kind];
      const weapon = game.world.classes[events[at + EVENT.class]]?.weapons[events[at + EVENT.weapon]];
      if (kind === EventKind.shot && shotsFly) continue;
      const effect = {
        kind,
        x: events[at + EVENT.x] * UNIT,
        y: events[at + EVENT.y] * UNIT,
        toX: events[at + EVENT.toX] * UNIT,
        toY: events[at + EVENT.toY] * UNIT,
        faction: events[at + EVENT.faction],
        class: events[at + EVENT.class],
        weapon,
        born: fleet.shown + Math.max(0, events[at + EVENT.step] - (fleet.clock - delta) - 1) + 0.6 * Math.random(),
        life: LIVES[kind],
      };
      if (kind === EventKind.shot) {
        const flight = Math.hypot(effect.toX - effect.x, effect.toY - effect.y) / (weapon?.shotSpeed ?? 1);
        effect.life = Math.max(1, Math.min(flight * STEPS_A_SECOND, 10));
      }
      this.live.push(effect);
    }
  },
};
