// The ships on the planet that is shown, moved smoothly between the states that the server sends.
//
// The page runs a little behind the planet's own clock. Each state is reached over the time that
// the planet took to get there, be that one step or a whole bundle.

import { classOf, game } from "./game.js";
import { EVENT, EventKind, HIDDEN, orderOf, SHIP, STEPS_A_SECOND, UNIT } from "./wire.js";

/** The longest glide, in steps. A wider gap is a tab that slept, and the ships jump. */
const LONGEST_GLIDE = 40;

/** A crowd is pushed apart in hops. Each glide leaves up to this many units for the next, which evens them out. */
const JOSTLE = 3;

/** A ship that is this many units beyond twice what it could have flown was teleported, and jumps. */
const LEAP = 40;

/** Radians a step. */
const TURN_RATE = 0.6;

class Fleet {
  /** The ships table, in order of id. @type {Int32Array} */
  table = new Int32Array();
  count = 0;

  // By row: where each ship is drawn and how it points.
  x = new Float32Array();
  y = new Float32Array();
  heading = new Float32Array();
  /** By row: 1 for a ship under way, and 0 for one that stands or is only jostled. */
  flying = new Uint8Array();
  /** By row: its state without the order, and with the effects of the one before too. An aura's lapses at each whole second, and would blink. */
  state = new Uint16Array();

  /** The planet's clock as it is drawn, in steps. */
  shown = 0;
  /** The planet's clock in the latest state, or -1 before the first. */
  clock = -1;
  /** What `shown` was when the latest state came. */
  since = 0;

  #fromX = new Float32Array();
  #fromY = new Float32Array();
  #toX = new Float32Array();
  #toY = new Float32Array();
  #wanted = new Float32Array();
  #stepsLeft = 0;

  clear() {
    Object.assign(this, { table: new Int32Array(), count: 0, clock: -1 });
  }

  /**
   * Starts toward a new state.
   * @param {Int32Array} table
   * @param {number} clock
   * @returns {boolean} false if the ships jumped there
   */
  advance(table, clock) {
    const delta = clock - this.clock;
    const glide = this.clock >= 0 && delta >= 0 && clock - this.shown <= LONGEST_GLIDE;
    const count = table.length / SHIP.width;
    const [x, y, toX, toY, heading, wanted] = Array.from({ length: 6 }, () => new Float32Array(count));
    const flying = new Uint8Array(count);
    const state = new Uint16Array(count);
    const { classes } = game.world;
    for (let row = 0, old = 0; row < count; row++) {
      const at = row * SHIP.width;
      x[row] = toX[row] = table[at + SHIP.x] * UNIT;
      y[row] = toY[row] = table[at + SHIP.y] * UNIT;
      state[row] = table[at + SHIP.state];
      while (old < this.count && this.get(old, SHIP.id) < table[at + SHIP.id]) old++;
      if (old === this.count || this.get(old, SHIP.id) !== table[at + SHIP.id]) {
        heading[row] = wanted[row] = Math.atan2(-y[row], -x[row]);
        continue;
      }
      heading[row] = this.heading[old];
      wanted[row] = this.#wanted[old];
      if (!glide) continue;
      state[row] |= this.get(old, SHIP.state) & ~HIDDEN;

      const movedX = toX[row] - this.get(old, SHIP.x) * UNIT;
      const movedY = toY[row] - this.get(old, SHIP.y) * UNIT;
      const cruise = (classes[table[at + SHIP.class]].speed * delta) / STEPS_A_SECOND;
      const moved = Math.sqrt(movedX * movedX + movedY * movedY);
      if (moved > 2 * cruise + LEAP && moved > (2 * this.#topSpeed(old) * delta) / STEPS_A_SECOND + LEAP) continue;
      flying[row] = delta ? Number(cruise > 0 && moved > 0.55 * cruise) : this.flying[old];
      // One hop in a crowd is no reason to turn.
      if (flying[row] && delta && (this.flying[old] || delta > 1 || orderOf(table[at + SHIP.state]))) wanted[row] = Math.atan2(movedY, movedX);

      x[row] = this.x[old];
      y[row] = this.y[old];
      const dx = toX[row] - x[row];
      const dy = toY[row] - y[row];
      const deferred = Math.min(0.6, JOSTLE / Math.sqrt(dx * dx + dy * dy));
      toX[row] -= dx * deferred;
      toY[row] -= dy * deferred;
    }
    // Whatever was left of the last glide shrinks with each state, which also absorbs jitter.
    this.#stepsLeft = !glide ? 0 : delta ? 1.05 * delta + 0.7 * (this.clock - this.shown) : this.#stepsLeft;
    if (!glide) this.shown = clock;
    Object.assign(this, { table, count, x, y, heading, flying, state, clock, since: this.shown });
    [this.#fromX, this.#fromY, this.#toX, this.#toY, this.#wanted] = [x.slice(), y.slice(), toX, toY, wanted];
    return glide;
  }

  /** Ends the glide, as after a seek. */
  catchUp() {
    this.#stepsLeft = 0;
  }

  /** @param {number} row */
  #topSpeed(row) {
    return classOf(this.get(row, SHIP.faction), this.get(row, SHIP.class)).speed;
  }

  /**
   * Turns the ships that fired their first weapons toward their targets.
   * @param {Int32Array} events
   */
  aim(events) {
    for (let at = 0; at < events.length; at += EVENT.width) {
      const row = events[at + EVENT.kind] === EventKind.shot && !events[at + EVENT.weapon] ? this.find(events[at + EVENT.ship]) : -1;
      if (row < 0) continue;
      this.#wanted[row] = Math.atan2(events[at + EVENT.toY] - events[at + EVENT.y], events[at + EVENT.toX] - events[at + EVENT.x]);
    }
  }

  /** @param {number} seconds of game time since the last call */
  animate(seconds) {
    const steps = seconds * STEPS_A_SECOND;
    this.shown += (this.clock - this.shown) * (steps < this.#stepsLeft ? steps / this.#stepsLeft : 1);
    this.#stepsLeft = Math.max(0, this.#stepsLeft - steps);
    const share = this.clock > this.since ? (this.shown - this.since) / (this.clock - this.since) : 1;
    const turn = TURN_RATE * steps;
    const { x, y, heading } = this;
    for (let row = 0; row < this.count; row++) {
      x[row] = this.#fromX[row] + (this.#toX[row] - this.#fromX[row]) * share;
      y[row] = this.#fromY[row] + (this.#toY[row] - this.#fromY[row]) * share;
      let off = this.#wanted[row] - heading[row];
      off -= 2 * Math.PI * Math.round(off / (2 * Math.PI));
      heading[row] += Math.max(-turn, Math.min(turn, off));
    }
  }

  /** @param {number} row @param {number} column */
  get(row, column) {
    return this.table[row * SHIP.width + column];
  }

  /** @param {number} row */
  position(row) {
    return { x: this.x[row], y: this.y[row] };
  }

  /** @param {number} id @returns {number} the ship's row, or -1 */
  find(id) {
    let low = 0;
    for (let high = this.count; low < high; ) {
      const middle = (low + high) >> 1;
      if (this.get(middle, SHIP.id) < id) low = middle + 1;
      else high = middle;
    }
    return low < this.count && this.get(low, SHIP.id) === id ? low : -1;
  }

  /** @param {(row: number) => boolean} test */
  rowsWhere(test) {
    const rows = [];
    for (let row = 0; row < this.count; row++) if (test(row)) rows.push(row);
    return rows;
  }

  /**
   * @param {{x: number, y: number}} place
   * @param {number} reach
   * @param {(row: number) => boolean} [test]
   * @returns {number} the row of the nearest ship within reach that passes the test, or -1
   */
  nearest(place, reach, test) {
    let [best, bound] = [-1, reach * reach];
    for (let row = 0; row < this.count; row++) {
      const distance = (this.x[row] - place.x) ** 2 + (this.y[row] - place.y) ** 2;
      if (distance < bound && (!test || test(row))) [best, bound] = [row, distance];
    }
    return best;
  }
}

export const fleet = new Fleet();
