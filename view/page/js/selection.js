// The ships that the player has picked out, and the control groups.

import { fleet } from "./fleet.js";
import { SHIP } from "./wire.js";

export const selection = {
  /** @type {Set<number>} */
  ids: new Set(),

  /** By digit. @type {Record<string, {planet: number, ids: number[]}>} */
  groups: {},

  /** @type {number[] | undefined} */
  cachedRows: undefined,

  /** @param {Iterable<number>} ids */
  replace(ids) {
    this.ids = new Set(ids);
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

  /**
   * Lets the groups that are leaving be found at their destination.
   * @param {number} from
   * @param {number} to
   * @param {(id: number) => boolean} leaves
   */
  groupsTravel(from, to, leaves) {
    for (const group of Object.values(this.groups)) {
      if (group.planet === from && group.ids.some(leaves)) group.planet = to;
    }
  },
};
