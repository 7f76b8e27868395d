// Text and the selection box, on a canvas above the scene.

import { viewport } from "../camera.js";
import { byId } from "../panels/dom.js";
import { fitToWindow } from "./gl.js";

/** @import {Point} from "../camera.js" */

const canvas = /** @type {HTMLCanvasElement} */ (byId("overlay"));
const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
const family = getComputedStyle(document.body).fontFamily;
let blank = true;

export function clearOverlay() {
  fitToWindow(canvas);
  pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  if (!blank) pen.clearRect(0, 0, viewport.width, viewport.height);
  blank = true;
}

/**
 * @param {string} text
 * @param {Point} at its middle, in pixels
 * @param {string} colour
 * @param {string} [font] weight and size
 */
export function label(text, at, colour, font = "600 12px") {
  Object.assign(pen, { font: `${font} ${family}`, textAlign: "center", textBaseline: "middle", fillStyle: "#000" });
  pen.fillText(text, at.x + 1, at.y + 1, 220);
  pen.fillStyle = colour;
  pen.fillText(text, at.x, at.y, 220);
  blank = false;
}

/** @param {Point} a @param {Point} b opposite corners, in pixels */
export function drawBox(a, b) {
  Object.assign(pen, { fillStyle: "rgb(160 220 255 / 0.1)", strokeStyle: "#bfe6ff", lineWidth: 1 });
  pen.fillRect(a.x, a.y, b.x - a.x, b.y - a.y);
  pen.strokeRect(a.x + 0.5, a.y + 0.5, b.x - a.x, b.y - a.y);
  blank = false;
}
