// The mouse on the planet and on the map.

import { fleet } from "../fleet.js";
import { ownFaction } from "../game.js";
import { planetAt } from "../map.js";
import { byId } from "../panels/dom.js";
import { activeCamera, place, planetCamera, visit } from "../place.js";
import { selection } from "../selection.js";
import { SHIP } from "../wire.js";
import { mouthAt } from "../wormholes.js";
import { orderAt, pickReach, travel } from "./orders.js";
import { tool, useTool } from "./tool.js";

/** @import {Point} from "../camera.js" */

/** A press that moves fewer pixels than this is a click. */
const SLOP = 6;

const LEFT = 0;
export const RIGHT = 2;

export const pointer = {
  /** In pixels. */
  at: { x: -100, y: -100 },
  /** Where on the planet a drag with the left button began. @type {Point | undefined} */
  dragFrom: undefined,
};

/** @type {{button: number, at: Point, dragged: boolean} | undefined} */
let press;

/** With Ctrl, a click is a right click, as on a Mac. @param {PointerEvent} event */
export function buttonOf(event) {
  return event.button === LEFT && event.ctrlKey ? RIGHT : event.button;
}

export function listenToPointer() {
  const surface = byId("overlay");
  addEventListener("contextmenu", (event) => {
    if (event.target instanceof HTMLCanvasElement) event.preventDefault();
  });
  // A button that kept the focus after a click would take Enter from the chat.
  addEventListener("click", (event) => {
    if (event.detail > 0 && document.activeElement instanceof HTMLButtonElement) document.activeElement.blur();
  });
  surface.addEventListener("pointerdown", (event) => {
    pointer.at = { x: event.clientX, y: event.clientY };
    press = { button: buttonOf(event), at: pointer.at, dragged: false };
    surface.setPointerCapture(event.pointerId);
  });
  surface.addEventListener("pointermove", move);
  surface.addEventListener("pointerup", release);
  surface.addEventListener("lostpointercapture", () => (press = pointer.dragFrom = undefined));
  // Escape too puts down what is in hand, and the drag must not go on as a selection.
  addEventListener("keydown", ({ key }) => key === "Escape" && (press = pointer.dragFrom = undefined));
  surface.addEventListener("dblclick", open);
  surface.addEventListener("wheel", zoom, { passive: false });
}

/** @param {WheelEvent} event */
function zoom(event) {
  event.preventDefault();
  const pixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? event.deltaY : 40 * event.deltaY;
  activeCamera().zoomBy(Math.exp(-pixels / 500), { x: event.clientX, y: event.clientY });
}

/** @param {PointerEvent} event */
function move(event) {
  const last = pointer.at;
  pointer.at = { x: event.clientX, y: event.clientY };
  // A second button that goes down comes as a move.
  if (press?.button === LEFT && event.button === RIGHT) press = pointer.dragFrom = tool.held = undefined;
  if (!press) return;
  // An order is often given on the move, so the right button must go farther to be a drag.
  press.dragged ||= Math.hypot(pointer.at.x - press.at.x, pointer.at.y - press.at.y) > (press.button === RIGHT ? 4 : 1) * SLOP;
  if (!press.dragged) return;
  if (press.button === LEFT && !place.onMap) pointer.dragFrom ??= planetCamera.toWorld(press.at);
  else activeCamera().pan(last.x - pointer.at.x, last.y - pointer.at.y);
}

/** @param {PointerEvent} event */
function release(event) {
  if (!press) return;
  const here = planetCamera.toWorld(pointer.at);
  if (place.onMap) {
    const planet = press.dragged ? -1 : planetAt(pointer.at);
    if (tool.held && press.button === RIGHT && !press.dragged) tool.held = undefined;
    else if (planet >= 0 && press.button === LEFT) place.picked = planet;
    else if (planet >= 0 && press.button === RIGHT) travel(place.picked, planet, event.shiftKey);
  } else if (press.button === LEFT) {
    if (tool.held) useTool(tool.held, pointer.dragFrom ?? here, here, event.shiftKey);
    else if (pointer.dragFrom) selectBox(pointer.dragFrom, here, event.shiftKey);
    else selectAt(here, event.shiftKey);
  } else if (press.button === RIGHT && !press.dragged) {
    if (tool.held) tool.held = undefined;
    else orderAt(here, event.shiftKey);
  }
}

/** @param {Point} at @param {boolean} keep */
function selectAt(at, keep) {
  const row = fleet.nearest(at, pickReach());
  // A click on a wormhole may begin a double click, after which the selection is wanted beyond it.
  if (!keep && (row >= 0 || !mouthAt(at))) selection.replace([]);
  if (row >= 0) selection.toggle(row);
}

/**
 * Selects the player's own ships in a box. If there are none, it selects the others, to be looked at.
 * @param {Point} a
 * @param {Point} b
 * @param {boolean} keep
 */
function selectBox(a, b, keep) {
  const inside = fleet.rowsWhere((row) => (fleet.x[row] - a.x) * (fleet.x[row] - b.x) <= 0 && (fleet.y[row] - a.y) * (fleet.y[row] - b.y) <= 0);
  const own = inside.filter((row) => fleet.get(row, SHIP.faction) === ownFaction());
  selection.choose(own.length || keep ? own : inside, keep);
}

/**
 * A double click enters a planet, looks through a wormhole, or selects all ships of the same class and faction.
 * @param {MouseEvent} event
 */
function open(event) {
  if (event.ctrlKey) return;
  if (place.onMap) {
    if (planetAt(pointer.at) >= 0) visit(planetAt(pointer.at));
    return;
  }
  if (tool.held) return;
  const here = planetCamera.toWorld(pointer.at);
  const ship = fleet.nearest(here, pickReach());
  const wormhole = mouthAt(here);
  if (ship >= 0) {
    const alike = fleet.rowsWhere((row) => [SHIP.class, SHIP.faction].every((c) => fleet.get(row, c) === fleet.get(ship, c)));
    selection.choose(alike.filter((row) => planetCamera.sees(fleet.x[row], fleet.y[row], 0)), event.shiftKey);
  } else if (wormhole) {
    visit(wormhole.to);
  }
}
