// Keeps what only this tab knows across a reload. All the rest comes from the server again.

import { game } from "./game.js";
import { manner } from "./input/orders.js";
import { mapCamera, noteCamera, place, planetCamera } from "./place.js";
import { selection } from "./selection.js";

const KEY = "tab";

export function saveTab() {
  noteCamera();
  sessionStorage.setItem(KEY, JSON.stringify({ server: game.world.server, place, mapCamera, manner, ids: [...selection.ids], groups: selection.groups }));
}

/** @returns {boolean} whether there was anything to restore */
export function restoreTab() {
  const saved = JSON.parse(sessionStorage.getItem(KEY) ?? "null");
  if (saved?.server !== game.world.server) return false;
  Object.assign(place, saved.place);
  Object.assign(mapCamera, saved.mapCamera);
  Object.assign(planetCamera, place.cameras[place.planet]);
  Object.assign(manner, saved.manner);
  selection.replace(saved.ids);
  selection.groups = saved.groups;
  return true;
}
