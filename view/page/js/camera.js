/** @typedef {{x: number, y: number}} Point */

/** The size of the window, in CSS pixels. */
export const viewport = { width: innerWidth, height: innerHeight };
addEventListener("resize", () => Object.assign(viewport, { width: innerWidth, height: innerHeight }));

/** Camera maps a planet, or the galaxy map, onto the window. */
export class Camera {
  x = 0;
  y = 0;
  /** Pixels to a unit. */
  zoom = 1;
  /** How far from the origin the camera may go, in units. */
  extent = 1;

  /** @param {number} closest the highest zoom */
  constructor(closest) {
    this.closest = closest;
  }

  /** @param {Point} pixel @returns {Point} */
  toWorld(pixel) {
    return {
      x: this.x + (pixel.x - viewport.width / 2) / this.zoom,
      y: this.y + (pixel.y - viewport.height / 2) / this.zoom,
    };
  }

  /** @param {Point} place @returns {Point} */
  toScreen(place) {
    return {
      x: (place.x - this.x) * this.zoom + viewport.width / 2,
      y: (place.y - this.y) * this.zoom + viewport.height / 2,
    };
  }

  /** @param {number} x @param {number} y @param {number} margin in units */
  sees(x, y, margin) {
    return (
      (Math.abs(x - this.x) - margin) * this.zoom < viewport.width / 2 &&
      (Math.abs(y - this.y) - margin) * this.zoom < viewport.height / 2
    );
  }

  /** The distance from the middle of the window to its corners, in units. */
  reach() {
    return Math.hypot(viewport.width, viewport.height) / 2 / this.zoom;
  }

  /** @param {Point} place */
  moveTo(place) {
    this.x = clamp(place.x, -this.extent, this.extent);
    this.y = clamp(place.y, -this.extent, this.extent);
  }

  /** @param {number} dx @param {number} dy in pixels */
  pan(dx, dy) {
    this.moveTo({ x: this.x + dx / this.zoom, y: this.y + dy / this.zoom });
  }

  /**
   * Zooms and keeps what is under a pixel in place.
   * @param {number} factor
   * @param {Point} [pixel]
   */
  zoomBy(factor, pixel = { x: viewport.width / 2, y: viewport.height / 2 }) {
    const before = this.toWorld(pixel);
    const farthest = Math.min(viewport.width, viewport.height) / (2.6 * this.extent);
    this.zoom = clamp(this.zoom * factor, farthest, this.closest);
    const after = this.toWorld(pixel);
    this.moveTo({ x: this.x + before.x - after.x, y: this.y + before.y - after.y });
  }

  /**
   * Shows all of some places, with room for the panels around them.
   * @param {Point[]} places at least one
   * @param {number} closest the highest zoom to use
   */
  frame(places, closest) {
    let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
    for (const { x, y } of places) {
      [left, right] = [Math.min(left, x), Math.max(right, x)];
      [top, bottom] = [Math.min(top, y), Math.max(bottom, y)];
    }
    const zoom = Math.min((0.7 * viewport.width) / (right - left), (0.72 * viewport.height) / (bottom - top), closest);
    this.zoomBy(zoom / this.zoom);
    this.moveTo({ x: (left + right) / 2, y: (top + bottom) / 2 });
  }
}

/** @param {number} value @param {number} low @param {number} high */
export function clamp(value, low, high) {
  return Math.min(Math.max(value, low), high);
}
