// The ships that the player has picked out, on any planet, and the control groups.

import { fleet } from "./fleet.js";
import { game } from "./game.js";
import { SHIP } from "./wire.js";

export const selection = {
  /** @type {Set<number>} */
  ids: new Set(),
  changes: 0,

  /** By digit. @type {Record<string, number[]>} */
  groups: {},

  /** @type {number[] | undefined} */
  cachedRows: undefined,

  /** @param {Iterable<number>} ids */
  replace(ids) {
    this.ids = new Set(ids);
    this.changes++;
    this.cachedRows = undefined;
  },

  /** @param {number[]} rows @param {boolean} [keep] whether to add to the selection */
  choose(rows, keep) {
    this.replace([...(keep ? this.ids : []), ...rows.map((row) => fleet.get(row, SHIP.id))]);
  },

  /** @param {number} row */
  toggle(row) {
    const id = fleet.get(row, SHIP.id);
    if (!this.ids.delete(id)) this.ids.add(id);
    this.changes++;
    this.cachedRows = undefined;
  },

  /** Notes that the fleet's rows have changed. */
  expire() {
    this.cachedRows = undefined;
  },

  /** The rows of the selected ships that are still here, in order of id. */
  rows() {
    this.cachedRows ??= this.ids.size ? fleet.rowsWhere((row) => this.ids.has(fleet.get(row, SHIP.id))) : [];
    return this.cachedRows;
  },

  /** Whether the server has told of this selection yet. */
  reported() {
    return game.status.selection === this.serial();
  },

  /** Where the selected ships are and what they will do, on any planet. The largest come first. */
  plans() {
    return this.reported() ? game.status.plans.toSorted((a, b) => b.ships - a.ships) : [];
  },

  /** Whether every planet has been searched for it in vain. In fog an enemy's ships have no plans, so they are found only here. */
  lost() {
    return this.ids.size > 0 && this.reported() && game.status.surveyed && !this.plans().length && !this.rows().length;
  },

  /** Names this selection to the server. It is 0 for none. */
  serial() {
    return this.ids.size && this.changes;
  },
};
