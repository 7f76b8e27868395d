// What the server sends. The tables are filled in tables.go, sites.go, marking.go and survey.go.

/**
 * @typedef {object} World What never changes in a match.
 * @property {number} radius of a planet, in units
 * @property {Site[]} planets
 * @property {{name: string, colour: string, neutral: boolean}[]} factions
 * @property {ShipClass[]} classes
 * @property {{path: string, tint: number, white: number, sprite: string}[][]} pictures the mods' own shapes
 * @property {Record<string, boolean>} controls whether the match has each later command, and "queue" and "formation"
 * @property {boolean} fog
 * @property {number} lastStep by the time limit, or 0
 * @property {{title: string, text: string}[]} help
 * @property {string} server its id
 * @property {boolean} fromStart there is a start screen to go back to
 *
 * @typedef {{name: string, x: number, y: number, wormholes: Wormhole[]}} Site
 * @typedef {{to: number, x: number, y: number}} Wormhole
 * @typedef {{kind: number, strength: number, time: number}} ShipEffect
 * @typedef {{damage: number, reload: number, range: number, shotSpeed: number, blast: number,
 *   against: Record<string, number>, effect: ShipEffect}} Weapon
 *
 * @typedef {object} ShipClass Distances are in units, and speeds in units a second.
 * @property {string} name
 * @property {boolean} warship
 * @property {number} hull
 * @property {number} regen
 * @property {string} armour
 * @property {number} taken what damage to it is multiplied by
 * @property {number} shield
 * @property {number} shieldRegen
 * @property {number} speed
 * @property {number} radius
 * @property {Weapon[]} weapons
 * @property {number} field
 * @property {number} gravity
 * @property {boolean} cloaked
 * @property {number} detect
 * @property {boolean} scout
 * @property {ShipEffect & {radius: number, allies: boolean}} aura
 * @property {number} drones
 * @property {number} droneClass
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
 * @property {boolean} dropped the failure is that this peer was put out
 * @property {boolean} canPause
 * @property {boolean} canFork
 * @property {string} replay the path that the match is recorded at
 * @property {Token[]} pending the orders whose turns have not come
 * @property {Notice[]} notices those that this tab has not had
 * @property {Lobby} [lobby] if there is anything to choose
 * @property {Graphs} [graphs] at the end
 * @property {{step: number, hash: string}} agreed
 * @property {Peer[]} peers
 * @property {MatchEvent[]} events those that this tab has not had
 * @property {Timeline} [timeline]
 * @property {boolean} fogged the page has one team's sight in fog, and gets no totals, step times or hash
 * @property {number[]} tiers
 * @property {number} shotsHit
 * @property {number} deaths
 * @property {Settings} settings as the pending orders will leave them
 * @property {Standing[]} factions
 * @property {{faction: number, player: string, view: number, viewing: boolean}[]} seats a view may be SECRET
 * @property {boolean} over
 * @property {number[]} winners
 * @property {Memory} [memory] of the planet shown, if that is out of sight
 * @property {{faction: number, of: number, class: ShipClass}[]} [variants] the classes that factions have modified, if those have changed
 * @property {Message[]} [messages] if they have changed
 * @property {{text: string, done: boolean, failed: boolean}[]} objectives
 * @property {Figure[]} figures
 * @property {Figure[]} planetFigures
 * @property {Menu[]} menus
 * @property {{name: string, shape: number, x: number, y: number}[]} yards the planet itself has no name
 * @property {number} selection the serial of the one that the plans are for
 * @property {boolean} surveyed every planet has been searched for its ships
 * @property {Plan[]} plans
 * @property {Rally[]} rallies
 *
 * @typedef {{id: number, name: string, seat: number, self: boolean, host: boolean, connected: boolean,
 *   kicked: boolean, loading: boolean, ping: number, behind: number, lagging: boolean, relayed: boolean}} Peer
 * @typedef {{team: number, ships: number, planets: number, lost: number, standing: boolean, resigned: boolean, points?: number}} Standing
 * @typedef {{seen: number, forces: Force[]}} Memory
 * @typedef {{faction: number, ships: Record<number, number>, structures: boolean}} Force Its ships are by class.
 * @typedef {{kind: string, name: string, text: string}} MatchEvent
 * @typedef {{first: number, last: number, target: number, seeks: number, resumable: boolean, marks: {step: number, text: string}[]}} Timeline
 * @typedef {{text: string, kind: string, planet: number, x: number, y: number, shape: number, preview: number, turns: number}} Token
 *   Its planet is -1 if it has no place. A trip's is where that ends.
 * @typedef {{text: string, warning: boolean, planet: number, x: number, y: number}} Notice With a planet, it is an alert.
 * @typedef {{seats: {team: number, difficulty: number, closed: boolean}[], teams: number[]}} Lobby
 * @typedef {{steps: number[], curves: {faction: number, ships: number[], planets: number[], lost: number[]}[]}} Graphs
 * @typedef {{coarse: boolean, bundle: number}} Settings
 * @typedef {{step: number, from: string, text: string}} Message
 * @typedef {{name: string, value: number, of: number, warning: boolean}} Figure
 * @typedef {{name: string, key: string, hint: string, actions: Action[], queues: {text: string, progress: number}[], clearable: boolean}} Menu
 * @typedef {{name: string, hint: string, key: string, cost: string, class: string, shape: number, colour: number,
 *   aimed: boolean, grid: number, preview: number, disabled: string}} Action
 * @typedef {{from: number, yard: string, planet: number, x: number, y: number}} Rally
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

/** A count or a view that fog hides. A hidden tier is 0. */
export const SECRET = -1;

/** These stand for the step at which a planet was last seen. */
export const Seen = { now: -1, never: -2 };

// The columns of each table.
export const PLANET = { visit: 0, clock: 1, delta: 2, tier: 3, owner: 4, shotsFly: 5, width: 6 };
export const SHIP = { id: 0, x: 1, y: 2, faction: 3, class: 4, hull: 5, shields: 6, state: 7, width: 8 };
export const SHOT = { x: 0, y: 1, toX: 2, toY: 3, faction: 4, class: 5, weapon: 6, msLeft: 7, width: 8 };
export const EVENT = { kind: 0, x: 1, y: 2, toX: 3, toY: 4, faction: 5, class: 6, weapon: 7, ship: 8, step: 9, width: 10 };
export const BEAM = { ship: 0, x: 1, y: 2, width: 3 };
export const MARKER = { x: 0, y: 1, radius: 2, faction: 3, colour: 4, style: 5, health: 6, partLow: 7, partHigh: 8, width: 9 };
export const SITE = { owner: 0, tier: 1, fighting: 2, own: 3, ships: 4, seen: 5, width: 6 };
export const OBSTACLE = { x: 0, y: 1, radius: 2, width: 3 };
export const FLEET = { from: 0, to: 1, faction: 2, ships: 3, inside: 4, width: 5 };

export const EventKind = { shot: 1, hit: 2, blast: 3, death: 4, arrival: 5, strike: 6 };

/** A ship's state has a bit for each of these, and HIDDEN. */
export const EFFECTS = /** @type {const} */ (["slow", "stun", "boost", "weaken", "expose", "protect", "reveal"]);
export const HIDDEN = 1 << 8;
export const orderOf = (/** @type {number} */ state) => state >> 16;

// The two halves of a ship's shields.
export const fieldOf = (/** @type {number} */ shields) => (shields >> 16) / WHOLE;
export const shieldOf = (/** @type {number} */ shields) => (shields & 0xffff) / WHOLE;

// The four bytes of a marker's style.
export const shapeOf = (/** @type {number} */ style) => style & 255;
export const levelOf = (/** @type {number} */ style) => (style >> 8) & 255;
export const lightOf = (/** @type {number} */ style) => (style >> 16) & 255;
export const angleOf = (/** @type {number} */ style) => ((style >> 24) * Math.PI) / 128;

// As in marker.go.
export const LANDMARK = 6;
export const CUSTOM = 128;
export const Light = { glowing: 1, dimmed: 2 };

// By their numbers in package planet, and named as in a command.
export const ORDERS = ["stop", "move", "attack", "travel", "attack_move", "patrol", "escort"];
export const STANCES = ["pursue", "guard", "hold"];

const TABLES = /** @type {const} */ (["planet", "ships", "shots", "events", "beams", "markers", "sites", "obstacles", "fleets"]);

/** @typedef {Partial<Record<(typeof TABLES)[number], Int32Array>>} Tables */
/** @typedef {Record<number, Int32Array>} Scenery The tables after those, each of markers. */

/**
 * Splits a binary message into its tables. Each is its number, its length in words, and its rows.
 * A table that is missing has not changed.
 * @param {ArrayBuffer} message
 */
export function readTables(message) {
  const words = new Int32Array(message);
  /** @type {Tables} */
  const tables = {};
  /** @type {Scenery} */
  const scenery = {};
  for (let at = 0; at < words.length; at += 2 + words[at + 1]) {
    const table = words.subarray(at + 2, at + 2 + words[at + 1]);
    if (words[at] < TABLES.length) tables[TABLES[words[at]]] = table;
    else scenery[words[at]] = table;
  }
  return { tables, scenery };
}
