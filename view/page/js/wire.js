// What the server sends. The Go side of each type is in world.go, status.go, holdings.go, plan.go, rally.go or tables.go.

/**
 * @typedef {object} World What never changes in a match.
 * @property {number} radius of a planet, in units
 * @property {Site[]} planets
 * @property {{name: string, team: number, colour: string}[]} factions
 * @property {ShipClass[]} classes
 * @property {{name: string, hint: string, aimed: boolean}[]} actions the game's own commands
 * @property {Record<string, boolean>} controls whether the match has each later command, and "queue" and "formation"
 * @property {{cell: number, blueprints: Offer[], recipes: Offer[]}} [economy]
 *
 * @typedef {{name: string, x: number, y: number, wormholes: Wormhole[]}} Site
 * @typedef {{to: number, x: number, y: number}} Wormhole
 * @typedef {{item: string, count: number}} Stack
 * @typedef {{name: string, cost: Stack[], power: number, seconds: number}} Offer
 *
 * @typedef {object} ShipClass Distances are in units, and speeds in units a second.
 * @property {string} name
 * @property {number} hull
 * @property {number} damage
 * @property {number} speed
 * @property {number} shotSpeed
 * @property {number} radius
 * @property {number} range
 * @property {number} blast
 * @property {number} field
 * @property {number} gravity
 */

/**
 * @typedef {object} Status The last message of every frame.
 * @property {string} phase lobby, loading, playing, reconnecting, stranded, ended or replay
 * @property {number} step
 * @property {number} seat -1 without one
 * @property {boolean} hosting
 * @property {boolean} paused
 * @property {number} speed as set, in multiples of real time
 * @property {number} pace as measured
 * @property {number[]} stepTimes milliseconds, oldest first
 * @property {string} invite
 * @property {number} players how many the lobby waits for
 * @property {number} loaded the share of a snapshot that has come
 * @property {string} failure why the match failed
 * @property {{step: number, hash: string}} agreed
 * @property {Peer[]} peers
 * @property {MatchEvent[]} events those that this tab has not had
 * @property {Timeline} [timeline]
 * @property {number[]} tiers
 * @property {number} shotsHit
 * @property {number} deaths
 * @property {Settings} settings
 * @property {{ships: number, planets: number, standing: boolean}[]} factions
 * @property {{faction: number, player: string, view: number, viewing: boolean}[]} seats
 * @property {boolean} over
 * @property {number[]} winners
 * @property {Holdings} [holdings]
 * @property {number} selection the serial of the one that the plans are for
 * @property {Plan[]} plans
 * @property {Rally[]} rallies
 *
 * @typedef {{id: number, name: string, seat: number, self: boolean, host: boolean, connected: boolean,
 *   loading: boolean, ping: number, behind: number, lagging: boolean, relayed: boolean}} Peer
 * @typedef {{kind: string, name: string, text: string}} MatchEvent
 * @typedef {{first: number, last: number, target: number, resumable: boolean, marks: {step: number, text: string}[]}} Timeline
 * @typedef {{coarse: boolean, bundle: number}} Settings
 * @typedef {{stock: Stack[], supply: number, demand: number, stations: Station[]}} Holdings
 * @typedef {{cell: number[], powered: boolean, progress: number, queue: Stack[]}} Station
 * @typedef {{from: number, station?: number[], planet: number, x: number, y: number}} Rally
 * @typedef {{kind: number, planet: number, x: number, y: number, target: number, formation: boolean, route: number[]}} Waypoint
 *
 * @typedef {object} Plan Some of the selected ships that are on one planet and have the same orders, though some may be further on.
 * @property {number} planet
 * @property {number} x of their middle
 * @property {number} y
 * @property {boolean} inWormhole to that planet; their queue is not known then
 * @property {number} faction
 * @property {number} ships
 * @property {number[]} stances how many have each
 * @property {boolean} various they are the rest, whose orders differ
 * @property {Waypoint[]} waypoints
 */

/** Positions in tables are in 256ths of a unit; multiply by this for units. */
export const UNIT = 1 / 256;

/** Shares in tables, such as the hull that is left, are in thousandths. */
export const WHOLE = 1000;

export const STEPS_A_SECOND = 10;

/** The faction of what belongs to nobody. */
export const NOBODY = -1;

// The columns of each table.
export const PLANET = { visit: 0, clock: 1, delta: 2, tier: 3, owner: 4, shotsFly: 5, width: 6 };
export const SHIP = { id: 0, x: 1, y: 2, faction: 3, class: 4, hull: 5, field: 6, order: 7, width: 8 };
export const SHOT = { x: 0, y: 1, toX: 2, toY: 3, faction: 4, class: 5, msLeft: 6, width: 7 };
export const EVENT = { kind: 0, x: 1, y: 2, toX: 3, toY: 4, faction: 5, class: 6, ship: 7, step: 8, width: 9 };
export const PART = { x: 0, y: 1, level: 2, kind: 3, rotation: 4, faction: 5, health: 6, width: 7 };
export const MACHINE = { ...PART, powered: 7, width: 8 };
export const NODE = { x: 0, y: 1, tree: 2, width: 3 };
export const BEAM = { ship: 0, x: 1, y: 2, width: 3 };
export const BASE = { x: 0, y: 1, faction: 2, width: 3 };
export const MARKER = { x: 0, y: 1, radius: 2, shape: 3, faction: 4, width: 5 };
export const SITE = { owner: 0, tier: 1, fighting: 2, own: 3, ships: 4, width: 5 };
export const OBSTACLE = { x: 0, y: 1, radius: 2, width: 3 };
export const FLEET = { from: 0, to: 1, faction: 2, ships: 3, inside: 4, width: 5 };

export const EventKind = { shot: 1, hit: 2, blast: 3, death: 4, arrival: 5 };

// By their numbers in package planet, and named as in a command.
export const ORDERS = ["stop", "move", "attack", "travel", "attack_move", "patrol", "escort"];
export const STANCES = ["pursue", "guard", "hold"];

const TABLES = /** @type {const} */ ([
  "planet", "ships", "shots", "events", "parts", "machines", "nodes", "beams", "bases", "markers", "sites", "obstacles", "fleets",
]);

/** @typedef {Partial<Record<(typeof TABLES)[number], Int32Array>>} Tables */

/**
 * Splits a binary message into its tables. Each is its number, its length in words, and its rows.
 * A table that is missing has not changed.
 * @param {ArrayBuffer} message
 * @returns {Tables}
 */
export function readTables(message) {
  const words = new Int32Array(message);
  /** @type {Tables} */
  const tables = {};
  for (let at = 0; at < words.length; at += 2 + words[at + 1]) {
    tables[TABLES[words[at]]] = words.subarray(at + 2, at + 2 + words[at + 1]);
  }
  return tables;
}
