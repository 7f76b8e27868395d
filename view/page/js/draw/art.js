// The pictures of ships and parts, as layers of SVG paths in a square from -50 to 50. Ships point right.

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
  fork: [["M44-16L0-6V6L44 16L-10 32L-38 12V-12L-10-32z", 1, 0], ["M0 0V6L44 16L-10 32L-38 12V0z", 0.7, 0], [circle(8, -16), 0.4, 0.7]],
  kite: [["M44 0L-10 30L-42 0L-10-30z", 1, 0], ["M44 0L-10 30L-42 0z", 0.7, 0], [polygon(4, 12), 0.4, 0.7]],

  foundation: [[box(44, 44), 0.16, 0.14], [box(38, 38), 0.12, 0.2], [[-30, 30].flatMap((x) => [-30, 30].map((y) => circle(3, x, y))).join(""), 0.2, 0.08]],
  pillar: [[circle(24), 0.45, 0.12], [circle(14), 0.5, 0.35]],
  wall: [[box(44, 20), 0.6, 0.04], [box(44, 11, 0, -2), 0.8, 0.16], [box(2, 20, -22) + box(2, 20, 22), 0.4, 0]],
  floor: [[box(43, 43), 0.34, 0.12], [[-26, 0, 26].map((y) => box(39, 10, 0, y)).join(""), 0.4, 0.18]],
  generator: [[circle(40), 0.75, 0.05], [circle(31), 0.15, 0.03], ["M8-27L-16 5H-2L-8 27L16-6H2z", 0.3, 0.85]],
  furnace: [[polygon(8, 42), 0.75, 0.05], [polygon(8, 32), 0.15, 0.03], ["M0-25C22-2 20 22 0 22S-20 4-10-8C-8 2-2 0 0-25z", 0.3, 0.85]],
  storage: [[box(38, 38), 0.75, 0.05], [box(30, 30), 0.15, 0.03], [box(11, 11, -13, 13) + box(11, 11, 13, 13) + box(11, 11, 0, -13), 0.3, 0.7]],
  station: [[box(40, 40), 0.75, 0.05], [box(32, 32), 0.15, 0.03], [polygon(16, 28, 19), 0.3, 0.85], [circle(9), 0.15, 0.03]],

  ore: [
    ["M-38 10L-22-22L-6-16L8-40L28-18L40 14L16 34L-20 32z", 0.45, 0], ["M8-40L28-18L14 12L-6-16z", 0.95, 0.14],
    ["M-38 10L-22-22L-10 14z", 0.9, 0.08], ["M14 12L40 14L16 34L-10 14z", 0.65, 0],
  ],
  tree: [[polygon(18, 42, 33), 0.5, 0], [circle(25, -4, -5), 0.75, 0], [circle(12, -9, -11), 1, 0.03]],

  dot: [[circle(40), 1, 0], [circle(16), 0.5, 0.6]],
  diamond: [[polygon(4, 44), 1, 0], [polygon(4, 18), 0.5, 0.6]],
  square: [[box(36, 36), 1, 0], [box(14, 14), 0.5, 0.6]],
  star: [[polygon(16, 45, 22), 1, 0], [circle(11), 0.5, 0.6]],
  cross: [["M-38-24L-24-38L0-14L24-38L38-24L14 0L38 24L24 38L0 14L-24 38L-38 24L-14 0z", 1, 0]],
  wrench: [["M-40 28L-2-10A26 26 0 0 1 28-40L12-24L24-12L40-28A26 26 0 0 1 10 2L-28 40z", 1, 0]],
  flag: [["M-26-42H-18L38-20L-18 4V42H-26z", 1, 0], [box(4, 42, -22), 0.4, 0.7]],
  eye: [["M-44 0Q0-48 44 0Q0 48-44 0z", 1, 0], [circle(15), 0.05, 0], [circle(5, 5, -5), 0, 1]],
  swords: [["M-40-40L-22-36L0-13L22-36L40-40L36-22L13 0L26 13L34 8L40 16L33 23L42 34L34 42L23 33L16 40L8 34L13 26L0 13L-13 26L-8 34L-16 40L-23 33L-34 42L-42 34L-33 23L-40 16L-34 8L-26 13L-13 0L-36-22z", 1, 0]],
};

/** @typedef {keyof typeof ART} ArtName */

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
  if (c.field > 0 || c.gravity > 0) return "shield";
  if (c.damage === 0) return "tug";
  if (c.blast > 0) return "wing";
  return c.radius >= 5 ? "hull" : "dart";
}

/** @param {string} name of a blueprint @returns {ArtName} */
export function artOfPart(name) {
  return Object.hasOwn(ART, name) ? /** @type {ArtName} */ (name) : "square";
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {ArtName} name
 * @param {(tint: number, white: number) => string} ink
 */
export function paint(pen, name, ink) {
  Object.assign(pen, { strokeStyle: "rgb(0 0 0 / 0.7)", lineWidth: 7, lineJoin: "round" });
  pen.stroke(new Path2D(ART[name][0][0]));
  for (const [path, tint, white] of ART[name]) {
    pen.fillStyle = ink(tint, white);
    pen.fill(new Path2D(path));
  }
}

/**
 * Makes a picture for a panel.
 * @param {ArtName} name
 * @param {string} colour as #rrggbb
 */
export function icon(name, colour) {
  const canvas = Object.assign(document.createElement("canvas"), { width: 64, height: 64, className: "icon" });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.setTransform(0.64, 0, 0, 0.64, 32, 32);
  const channels = [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));
  paint(pen, name, (tint, white) => `rgb(${channels.map((c) => c * tint + 255 * white).join(" ")})`);
  return canvas;
}
