// The keyboard. The help overlay in index.html lists these keys.

import { keys } from "../assets.js";
import { fleet } from "../fleet.js";
import { game, ownFaction } from "../game.js";
import { pressCardKey, RALLY, toggleCard } from "../panels/card.js";
import { openChat } from "../panels/chat.js";
import { dialog, toggleDialog } from "../panels/dom.js";
import { goToAlert, notify } from "../panels/notices.js";
import { activeCamera, mapCamera, place, toggleMap } from "../place.js";
import { stepBy, togglePause } from "../playback.js";
import { selection } from "../selection.js";
import { SHIP } from "../wire.js";
import { CONTROLS, useControl } from "./controls.js";
import { ownIds } from "./orders.js";
import { tool } from "./tool.js";

/** Pixels a second. */
const PAN_SPEED = 900;

/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @type {Set<string>} */
const arrowsDown = new Set();

/** @type {Record<string, (event: KeyboardEvent) => void>} */
const KEYS = {
  ...Object.fromEntries(CONTROLS.map((control) => [keys[control.name], (event) => useControl(control, event.shiftKey)])),
  escape: back,
  enter: openChat,
  f1: () => toggleDialog("help"),
  "?": () => toggleDialog("help"),
  [keys.map]: toggleMap,
  [keys.alert]: goToAlert,
  " ": togglePause,
  pause: togglePause,
  [keys.rally]: () => toggleCard(RALLY),
  [keys.turn]: () => (tool.rotation = (tool.rotation + 1) % 4),
  [keys.find]: () => (place.onMap ? mapCamera.moveTo(game.world.planets[place.planet]) : (place.seeking = true)),
  "+": () => activeCamera().zoomBy(1.3),
  "=": () => activeCamera().zoomBy(1.3),
  "-": () => activeCamera().zoomBy(1 / 1.3),
  ",": () => stepBy(-1),
  ".": () => stepBy(1),
};

/** The keys that act again and again while they are held. */
const REPEATING = new Set(["+", "=", "-", ",", "."]);

/** By their places on a US keyboard. @type {Record<string, string>} */
const SIGNS = { Minus: "-", Equal: "=", Comma: ",", Period: "." };

/**
 * What a key means: what it types, if that is a Latin letter or has a use. On other layouts, such as Cyrillic, it is what
 * a US keyboard has in its place.
 * @param {KeyboardEvent} event
 */
function meaningOf({ key, code }) {
  const typed = key.toLowerCase();
  if (/^[a-z]$/.test(typed) || Object.hasOwn(KEYS, typed) || /^.{2,}$/.test(typed)) return typed;
  return SIGNS[code] ?? /^Key([A-Z])$/.exec(code)?.[1].toLowerCase() ?? typed;
}

export function listenToKeys() {
  addEventListener("keydown", (event) => {
    if (event.target instanceof HTMLInputElement && event.target.type === "text") return;
    if (document.querySelector("dialog:modal")) return;
    const takenBy = event.key === "Enter" || event.key === " " ? "button, select" : event.key in ARROWS ? "select, input" : "";
    if (takenBy && document.activeElement?.matches(takenBy)) return;
    if (press(event)) event.preventDefault();
  });
  addEventListener("keyup", (event) => {
    arrowsDown.delete(event.key);
    if (event.key === "Shift" && tool.held?.queueing) tool.held = undefined;
  });
  addEventListener("blur", () => arrowsDown.clear());
}

/** @param {KeyboardEvent} event @returns {boolean} whether the key means something */
function press(event) {
  const digit = event.key !== "?" && /^Digit([1-9])$/.exec(event.code)?.[1];
  const key = meaningOf(event);
  const chord = event.ctrlKey || event.metaKey;
  if (event.repeat && (digit || !REPEATING.has(key))) return !chord && !event.altKey && Object.hasOwn(KEYS, key);
  if (digit && (chord || event.shiftKey)) setGroup(digit);
  else if (digit) recallGroup(digit);
  else if (chord && key === "a") selectWarships();
  else if (event.altKey || chord) return false;
  else if (event.key in ARROWS) arrowsDown.add(event.key);
  else if (Object.hasOwn(KEYS, key)) KEYS[key](event);
  else return pressCardKey(key, event.shiftKey);
  return true;
}

/** @param {number} seconds since the last call */
export function panByKeys(seconds) {
  for (const arrow of arrowsDown) {
    activeCamera().pan(ARROWS[arrow][0] * PAN_SPEED * seconds, ARROWS[arrow][1] * PAN_SPEED * seconds);
  }
}

function back() {
  if (tool.held) tool.held = undefined;
  else dialog("menu").showModal();
}

function selectWarships() {
  const own = ownFaction();
  const warships = game.world.classes.map((c) => c.warship);
  selection.choose(fleet.rowsWhere((row) => fleet.get(row, SHIP.faction) === own && warships[fleet.get(row, SHIP.class)]));
}

/** @param {string} digit */
function setGroup(digit) {
  const ids = ownIds();
  if (ids.length) selection.groups[digit] = ids.map((id) => id | 0);
  else delete selection.groups[digit];
  notify(ids.length ? `Group ${digit} is set.` : `Group ${digit} is empty.`);
}

/**
 * Selects a group, wherever it is. If it is selected already, the camera goes to it.
 * @param {string} digit
 */
export function recallGroup(digit) {
  const group = selection.groups[digit];
  if (!group) return;
  if (selection.ids.size === group.length && group.every((id) => selection.ids.has(id))) place.seeking = true;
  else selection.replace(group);
}
