// Where the player is looking.

import { Camera } from "./camera.js";
import { effects } from "./effects.js";
import { fleet } from "./fleet.js";
import { clearPlanet, game, ownFaction } from "./game.js";
import { landmarks } from "./markers.js";
import { selection } from "./selection.js";
import { SHIP } from "./wire.js";

export const planetCamera = new Camera(8);
export const mapCamera = new Camera(2.5);

export const place = {
  /** The planet that the player is at, on the map too. It is -1 until the first frame. */
  planet: -1,
  /** Counts the changes of planet, so that the server can tell that the page has forgotten one. */
  visit: 0,
  onMap: false,
  /** The planet that is marked on the map. */
  picked: 0,
  /** The seat whose view a spectator follows, or -1 for a free camera. */
  following: -1,
  /** 1 more than the faction whose sight a spectator has, or 0 for all. */
  sight: 0,
  /** Whether the camera has been put somewhere on this planet. */
  aimed: false,
  /** Whether the camera is to go to the selection, once the server has said where that is. */
  seeking: false,
  /** Where the camera was left on each planet. @type {Record<number, {x: number, y: number, zoom: number}>} */
  cameras: {},
};

export function activeCamera() {
  return place.onMap ? mapCamera : planetCamera;
}

export function noteCamera() {
  const { x, y, zoom } = planetCamera;
  if (place.aimed) place.cameras[place.planet] = { x, y, zoom };
}

/**
 * Goes to a planet. The server gives the view command when it sees the new look.
 * @param {number} planet
 */
export function goTo(planet) {
  if (planet === place.planet) return;
  noteCamera();
  Object.assign(place, { planet, visit: place.visit + 1, picked: planet, aimed: planet in place.cameras });
  Object.assign(planetCamera, place.cameras[planet]);
  forgetPlanet();
}

export function forgetPlanet() {
  clearPlanet();
  fleet.clear();
  effects.clear();
  selection.expire();
}

/**
 * Goes to a planet by the player's own choice, and shows it.
 * @param {number} planet
 */
export function visit(planet) {
  if (planet !== place.planet) place.following = -1;
  goTo(planet);
  place.onMap = false;
}

export function toggleMap() {
  place.onMap = !place.onMap;
  place.picked = place.planet;
}

/** Points the camera at the selection, or else at the player's own things, or else at everything. */
export function fitCamera() {
  const rows = fleet.rowsWhere(() => true);
  const own = rows.filter((row) => fleet.get(row, SHIP.faction) === ownFaction());
  const chosen = selection.rows();
  const places = ([chosen, own].find((some) => some.length) ?? rows).map((row) => fleet.position(row));
  if (!chosen.length) places.push(...landmarks().filter(({ faction }) => faction === ownFaction() || !own.length));
  if (places.length) planetCamera.frame(places, 1.3);
  else planetCamera.frame([{ x: 0, y: 0 }], 0.25);
  place.aimed = true;
}

/** @param {{planet: number, x: number, y: number}} at */
export function goToPlace(at) {
  visit(at.planet);
  planetCamera.frame([at], 1);
  place.aimed = true;
}

/**
 * Takes the camera to the selection, on whichever planet that is, if it has been asked to.
 * @returns {boolean} false if it turns out that no ship of it can be found
 */
export function seek() {
  const [plan] = selection.plans();
  if (!place.seeking || !selection.reported() || !(plan || game.status.surveyed)) return true;
  place.seeking = false;
  if (plan && !selection.rows().length) {
    goToPlace(plan);
    return true;
  }
  const gone = selection.lost();
  place.onMap = false;
  if (gone) selection.replace([]);
  else fitCamera();
  return !gone;
}

/** What the server needs to know of the camera. It is coarse, so that a small pan sends nothing. */
export function look() {
  const grain = 100;
  return {
    planet: place.planet,
    visit: place.visit,
    at: [planetCamera.x, planetCamera.y].map((v) => Math.round(v / grain) * grain),
    reach: (Math.ceil(planetCamera.reach() / grain) + 2) * grain,
    map: place.onMap,
    seat: place.following,
    sight: place.sight,
    selection: selection.serial(),
  };
}
