// The latest that the server has said, and the questions that the rest of the page asks of it.

import { actionKeys, keys } from "./assets.js";
import { NOBODY } from "./wire.js";

/** @import {Memory, Message, Scenery, ShipClass, Status, Tables, World} from "./wire.js" */

const none = new Int32Array();

/** These win over the key of a menu or an action, whose button must then not show it. */
const pageKeys = new Set(Object.values(keys));

export const game = {
  // Nothing reads these two before the first frame has set them.
  world: /** @type {World} */ ({}),
  status: /** @type {Status} */ ({}),

  /** @type {Required<Tables>} */
  tables: {
    planet: none, ships: none, shots: none, events: none, beams: none, markers: none, sites: none, obstacles: none, fleets: none,
  },
  /** @type {Scenery} */
  scenery: {},
  /** Of the planet shown, while that is out of sight. @type {Memory | undefined} */
  memory: undefined,

  /** @type {Message[]} */
  messages: [],
  /** By 256 times the faction, plus the class. @type {Map<number, ShipClass>} */
  variants: new Map(),
};

/** Forgets all that stood on the planet that was shown. */
export function clearPlanet() {
  for (const name of /** @type {(keyof Tables)[]} */ (Object.keys(game.tables))) {
    if (name !== "sites" && name !== "fleets") game.tables[name] = none;
  }
  game.scenery = {};
  game.memory = undefined;
}

/** Takes in a status, and keeps from earlier ones what it leaves out. @param {Status} status */
export function setStatus(status) {
  game.status = status;
  for (const item of status.menus.flatMap((menu) => [menu, ...menu.actions])) {
    item.key = actionKeys.get(item.name) ?? (pageKeys.has(item.key) ? "" : item.key);
  }
  game.messages = status.messages ?? game.messages;
  if (status.variants) game.variants = new Map(status.variants.map((v) => [256 * v.faction + v.of, v.class]));
}

/** A class as a faction has it now. @param {number} faction @param {number} kind */
export function classOf(faction, kind) {
  return game.variants.get(256 * faction + kind) ?? game.world.classes[kind];
}

/** The faction that this page commands. */
export function ownFaction() {
  return game.status.seats[game.status.seat]?.faction ?? NOBODY;
}

/** Why a player cannot give orders now. It is "" if they can, and for a spectator. */
export function whyNoOrders() {
  const { factions, over, phase } = game.status;
  if (ownFaction() === NOBODY) return "";
  if (over || phase === "ended") return "The match is over.";
  if (factions[ownFaction()].resigned) return "You have resigned.";
  if (phase === "lobby") return "The match has not started.";
  return phase === "playing" ? "" : "No orders can be given until you are back in the match.";
}

export function canCommand() {
  return ownFaction() !== NOBODY && !whyNoOrders();
}

/** Whether a faction is in the player's team, and not their own. @param {number} faction */
export function isAlly(faction) {
  return faction !== NOBODY && faction !== ownFaction() && !isEnemy(faction);
}

/** What belongs to nobody is every player's enemy. @param {number} faction */
export function isEnemy(faction) {
  const { factions } = game.status;
  return factions[faction]?.team !== factions[ownFaction()]?.team;
}

/** @param {number} faction */
export function colourOf(faction) {
  return game.world.factions[faction]?.colour ?? "#8b95a5";
}

/** @param {number[]} factions */
export function listNames(factions) {
  return new Intl.ListFormat("en").format(factions.map((faction) => game.world.factions[faction].name));
}

/**
 * Names a seat by its player, or by its faction while nobody has given a name.
 * @param {number} seat
 */
export function seatName(seat) {
  const { player, faction } = game.status.seats[seat];
  return player || game.world.factions[faction].name;
}

/**
 * The seats that view a planet.
 * @param {number} planet
 */
export function viewersOf(planet) {
  return game.status.seats.flatMap((s, seat) => (s.viewing && s.view === planet ? [seat] : []));
}
