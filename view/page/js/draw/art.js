// The pictures of ships and signs, as layers of SVG paths in a square from -50 to 50. Ships point right.

/** @import {Images} from "../assets.js" */
/** @import {ShipClass} from "../wire.js" */

/**
 * A layer is a path, how much of the owner's colour fills it, and how much white is added.
 * @typedef {[path: string, tint: number, white: number]} Layer
 */

/** @param {number} r @param {number} [x] @param {number} [y] */
const circle = (r, x = 0, y = 0) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0z`;

/** @param {number} w @param {number} h @param {number} [x] @param {number} [y] half-sides, and the middle */
const box = (w, h, x = 0, y = 0) => `M${x - w} ${y - h}h${2 * w}v${2 * h}h${-2 * w}z`;

/** @param {number} corners @param {number} outer @param {number} [inner] every other corner's radius */
function polygon(corners, outer, inner = outer) {
  const points = Array.from({ length: corners }, (_, i) => {
    const [r, angle] = [i % 2 ? inner : outer, (2 * Math.PI * i) / corners];
    return `${r * Math.cos(angle)} ${r * Math.sin(angle)}`;
  });
  return `M${points.join("L")}z`;
}

/** The first layer of each is its outline. @satisfies {Record<string, Layer[]>} */
export const ART = {
  dart: [["M44 0L-34 32L-18 0L-34-32z", 1, 0], ["M44 0L-34 32L-18 0z", 0.7, 0], ["M22 0L-2 7L-8 0L-2-7z", 0.4, 0.7]],
  wing: [
    ["M36 0L16 16L2 42H-22L-16 16L-32 10V-10L-16-16L-22-42H2L16-16z", 1, 0],
    ["M36 0L16 16L2 42H-22L-16 16L-32 10V0z", 0.7, 0], [box(14, 4, -6, 29) + box(14, 4, -6, -29), 0.3, 0.1], [circle(9, 6), 0.4, 0.7],
  ],
  hull: [
    ["M45 0L24 13H-8L-16 23H-40L-34 8V-8L-40-23H-16L-8-13H24z", 1, 0], ["M45 0L24 13H-8L-16 23H-40L-34 8V0z", 0.7, 0],
    [box(20, 3, 12), 0.25, 0.05], [box(8, 7, -17), 0.4, 0.7],
  ],
  shield: [[polygon(6, 42), 1, 0], ["M42 0L21 36H-21L-42 0z", 0.7, 0], [circle(23), 0.25, 0], [circle(14), 0.4, 0.75]],
  turret: [[polygon(8, 36) + box(12, 9, 33), 0.6, 0], [circle(22), 1, 0], [box(22, 3, 23, 6) + box(22, 3, 23, -6), 0.4, 0.6]],
  tug: [["M-34-22H12L38-30L42-14L20-8V8L42 14L38 30L12 22H-34z", 0.85, 0], [box(16, 14, -11), 0.25, 0.12], [box(4, 8, 12), 0.4, 0.7]],
  deck: [
    ["M44-12V12L34 26H-40L-44 14V-14L-40-26H34z", 1, 0], ["M44 0V12L34 26H-40L-44 14V0z", 0.7, 0],
    [box(40, 9, 4), 0.2, 0.05], [[-22, 2, 26].map((x) => box(7, 2, x)).join(""), 0.4, 0.7],
  ],
  blade: [["M40 0L-4 40L-40 42L-12 16L-26 0L-12-16L-40-42L-4-40z", 1, 0], ["M40 0L-4 40L-40 42L-12 16L-26 0z", 0.7, 0], [polygon(4, 9), 0.4, 0.7]],
  dish: [["M40-34Q10-30 8-10L-28-20L-42 0L-28 20L8 10Q10 30 40 34Q22 0 40-34z", 1, 0], ["M-42 0L-28 20L8 10Q10 30 40 34Q31 17 31 0z", 0.7, 0], [circle(8, -18), 0.4, 0.7]],
  fork: [["M44-16L0-6V6L44 16L-10 32L-38 12V-12L-10-32z", 1, 0], ["M0 0V6L44 16L-10 32L-38 12V0z", 0.7, 0], [circle(8, -16), 0.4, 0.7]],
  probe: [[`M46 0L8 7L-40 16L-30 0L-40-16L8-7z${circle(19, -4)}`, 1, 0], [circle(19, -4), 1, 0], [circle(13, -4), 0.1, 0], [circle(7, -2), 0.3, 0.9]],
  kite: [["M44 0L-10 30L-42 0L-10-30z", 1, 0], ["M44 0L-10 30L-42 0z", 0.7, 0], [polygon(4, 12), 0.4, 0.7]],

  dot: [[circle(40), 1, 0], [circle(16), 0.5, 0.6]],
  diamond: [[polygon(4, 44), 1, 0], [polygon(4, 18), 0.5, 0.6]],
  square: [[box(36, 36), 1, 0], [box(14, 14), 0.5, 0.6]],
  star: [[polygon(16, 45, 22), 1, 0], [circle(11), 0.5, 0.6]],
  flag: [["M-26-42H-18L38-20L-18 4V42H-26z", 1, 0], [box(4, 42, -22), 0.4, 0.7]],
  eye: [["M-44 0Q0-48 44 0Q0 48-44 0z", 1, 0], [circle(15), 0.05, 0], [circle(5, 5, -5), 0, 1]],
  swords: [["M-40-40L-22-36L0-13L22-36L40-40L36-22L13 0L26 13L34 8L40 16L33 23L42 34L34 42L23 33L16 40L8 34L13 26L0 13L-13 26L-8 34L-16 40L-23 33L-34 42L-42 34L-33 23L-40 16L-34 8L-26 13L-13 0L-36-22z", 1, 0]],

  // The effects.
  slow: [["M-32-42H32L6 0L32 42H-32L-6 0z", 1, 0]],
  stun: [["M14-44L-30 8H-4L-14 44L30-10H4z", 1, 0]],
  boost: [["M0-44L40 4H15V42H-15V4H-40z", 1, 0]],
  weaken: [["M0 44L40-4H15V-42H-15V-4H-40z", 1, 0]],
  expose: [[circle(40), 1, 0], [circle(27), 0.1, 0], [circle(14), 1, 0]],
  protect: [["M0-42L36-30C36 10 24 30 0 44C-24 30-36 10-36-30z", 1, 0]],
};

/** @typedef {keyof typeof ART} ArtName */
/** @typedef {Layer[] | Images} Art */

/**
 * Gives each class a picture that suits what it does, and another if that one is taken.
 * @param {ShipClass[]} classes
 * @returns {ArtName[]}
 */
export function artOfClasses(classes) {
  /** @type {Set<ArtName>} */
  const spare = new Set(["fork", "kite", "hull", "wing", "dart"]);
  const taken = new Set();
  return classes.map((c) => {
    let art = suitedArt(c);
    if (taken.has(art) && c.speed > 0) art = [...spare][0] ?? art;
    taken.add(art);
    spare.delete(art);
    return art;
  });
}

/** @param {ShipClass} c @returns {ArtName} */
function suitedArt(c) {
  if (c.speed === 0) return "turret";
  if (c.scout) return "probe";
  if (c.field > 0 || c.gravity > 0) return "shield";
  if (!c.warship) return "tug";
  if (c.drones) return "deck";
  if (c.cloaked) return "blade";
  if (c.aura.radius || c.detect || c.weapons[0].effect.time) return "dish";
  if (c.weapons[0].blast) return "wing";
  return c.radius >= 5 ? "hull" : "dart";
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Layer[]} art
 * @param {(tint: number, white: number) => string} ink
 */
export function paint(pen, art, ink) {
  Object.assign(pen, { strokeStyle: "rgb(0 0 0 / 0.7)", lineWidth: 7, lineJoin: "round" });
  pen.stroke(new Path2D(art[0]?.[0]));
  for (const [path, tint, white] of art) {
    pen.fillStyle = ink(tint, white);
    pen.fill(new Path2D(path));
  }
}

/**
 * Paints an image as large as fits in the square, which keeps a margin so that neighbours in the atlas don't bleed into it.
 * @param {CanvasRenderingContext2D} pen
 * @param {HTMLImageElement} [image]
 */
export function paintImage(pen, image) {
  if (!image) return;
  const scale = 92 / Math.max(image.width, image.height);
  pen.imageSmoothingQuality = "high";
  pen.drawImage(image, (-scale * image.width) / 2, (-scale * image.height) / 2, scale * image.width, scale * image.height);
}

/**
 * Makes a picture for a panel.
 * @param {Art} art
 * @param {string} colour as #rrggbb
 */
export function icon(art, colour) {
  const canvas = Object.assign(document.createElement("canvas"), { width: 64, height: 64, className: "icon" });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.setTransform(0.64, 0, 0, 0.64, 32, 32);
  const channels = [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));
  if (Array.isArray(art)) {
    paint(pen, art, (tint, white) => `rgb(${channels.map((c) => c * tint + 255 * white).join(" ")})`);
    return canvas;
  }
  paintImage(pen, art.team);
  const pixels = pen.getImageData(0, 0, 64, 64);
  pixels.data.forEach((value, i) => (pixels.data[i] = (value * (channels[i % 4] ?? 255)) / 255));
  pen.putImageData(pixels, 0, 0);
  pen.globalCompositeOperation = "destination-over";
  paintImage(pen, art.plain);
  canvas.classList.toggle("upright", art.upright);
  return canvas;
}
