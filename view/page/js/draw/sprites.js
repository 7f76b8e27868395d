// Everything but the backdrop and the labels is a sprite, and a batch of them is one instanced draw.

import { ART, paint, paintImage } from "./art.js";
import { NOISE_UNIT } from "./backdrop.js";
import { gl, loadTexture, Program } from "./gl.js";

/** @import {Images} from "../assets.js" */
/** @import {Camera} from "../camera.js" */
/** @import {ArtName, Layer} from "./art.js" */

const ATLAS_UNIT = 0;
const TILE = 128;

/** Sprites that the shader works out, so that they are sharp at any size. */
export const Shape = { solid: -1, glow: -2, ring: -3, bubble: -4, well: -5, wormhole: -6, globe: -7, line: -8, asteroid: -9, shell: -10 };

const artNames = /** @type {ArtName[]} */ (Object.keys(ART));

/** Sprites from the atlas. */
export const Picture = /** @type {Record<ArtName, number>} */ (Object.fromEntries(artNames.map((name, i) => [name, i])));

/** The sprite of the first of the mods' pictures. */
export const FIRST_CUSTOM = artNames.length;

let atlasColumns = 1;
let firstImage = 0;

/**
 * Paints the atlas. In a picture's tile, red is how much of a sprite's colour a texel takes, and green how much white. After the
 * pictures come the game's images, each with a tile for its plain layer and one for its team layer.
 * @param {Layer[][]} custom the mods' pictures
 * @param {Images[]} images
 * @returns {number[]} the images' sprites
 */
export function loadAtlas(custom, images) {
  firstImage = FIRST_CUSTOM + custom.length;
  atlasColumns = Math.ceil(Math.sqrt(firstImage + 2 * images.length));
  const side = atlasColumns * TILE;
  const canvas = Object.assign(document.createElement("canvas"), { width: side, height: side });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  [...Object.values(ART), ...custom, ...images.flatMap(({ plain, team }) => [plain, team])].forEach((art, i) => {
    pen.setTransform(TILE / 100, 0, 0, TILE / 100, ((i % atlasColumns) + 0.5) * TILE, (Math.floor(i / atlasColumns) + 0.5) * TILE);
    if (Array.isArray(art)) paint(pen, art, (tint, white) => `rgb(${255 * tint} ${255 * white} 0)`);
    else paintImage(pen, art);
  });
  loadTexture(ATLAS_UNIT, canvas);
  return images.map((_, i) => firstImage + 2 * i);
}

const program = new Program(
  `layout(location = 0) in vec4 box;  // the middle and the half-sides
  layout(location = 1) in vec2 pose; // the angle and the sprite
  layout(location = 2) in vec4 ink;
  out vec2 uv;
  flat out vec4 tint;
  flat out vec2 pixels, seed;
  flat out int sprite;
  void main() {
    uv = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;
    vec2 along = vec2(cos(pose.x), sin(pose.x));
    vec2 p = box.xy - camera.xy + along * uv.x * box.z + vec2(-along.y, along.x) * uv.y * box.w;
    gl_Position = vec4(p * camera.z / window * vec2(2, -2), 0, 1);
    tint = ink;
    pixels = box.zw * camera.z;
    seed = fract(box.xy * 0.0137);
    sprite = int(pose.y);
  }`,
  `uniform sampler2D atlas, noise;
  uniform float density; // device pixels to a CSS pixel
  uniform int columns, firstImage;
  in vec2 uv;
  flat in vec4 tint;
  flat in vec2 pixels, seed;
  flat in int sprite;
  out vec4 colour;

  vec4 texel(int tile) {
    float lod = log2(${TILE / 2}.0 / (pixels.x * density)) - 0.5;
    return textureLod(atlas, (vec2(tile % columns, tile / columns) + uv * 0.5 + 0.5) / float(columns), min(lod, 4.0));
  }

  // Colours are premultiplied, so one with no alpha adds light.
  vec4 shade() {
    if (sprite >= firstImage) {
      vec4 team = texel(sprite + 1);
      return team * vec4(tint.rgb, 1) + texel(sprite) * (1.0 - team.a);
    }
    if (sprite >= 0) {
      vec4 t = texel(sprite);
      return vec4(t.r * tint.rgb + t.g, t.a);
    }
    if (sprite == ${Shape.solid}) return vec4(tint.rgb, 1);
    if (sprite == ${Shape.line}) return vec4(tint.rgb, 1) * min(1.0, (1.0 - abs(uv.y)) * pixels.y);
    float r = length(uv);
    if (r > 1.0) return vec4(0);
    if (sprite == ${Shape.glow}) return vec4(tint.rgb * (1.0 - r) * (1.0 - r), 0);
    float inset = (1.0 - r) * pixels.x;
    float edge = clamp(1.3 - abs(inset - 1.3), 0.0, 1.0);
    if (sprite == ${Shape.ring}) return vec4(tint.rgb, 1) * edge;
    if (sprite == ${Shape.bubble}) return vec4(tint.rgb * (0.03 + 0.3 * pow(r, 8.0) + 0.5 * edge), 0);
    if (sprite == ${Shape.shell}) return vec4(tint.rgb * pow(r, 4.0) * (1.0 - smoothstep(0.85, 1.0, r)), 0);
    if (sprite == ${Shape.well}) return vec4(tint.rgb * (pow(fract(r * 3.0 + time * 0.3), 8.0) * (1.0 - r) + 0.3 * edge), 0);
    if (sprite == ${Shape.wormhole}) {
      float arms = 0.6 + 0.4 * sin(3.0 * atan(uv.y, uv.x + 1e-6) + 14.0 * r + time * 2.0);
      float eye = smoothstep(0.2, 0.34, r);
      return vec4((tint.rgb * 2.2 * arms + pow(1.0 - r, 3.0) * 2.5) * eye * (1.0 - r) * (1.0 - r), 1.0 - smoothstep(0.3, 0.9, r));
    }
    if (sprite == ${Shape.asteroid}) {
      // Its rim is rough, and never far inside the disc that ships keep out of.
      float rim = min(1.0, 0.8 + 0.28 * textureLod(noise, normalize(uv + 1e-6) * 0.1 + seed, 1.0).r);
      vec2 p = uv / rim;
      vec3 bulge = vec3(p, sqrt(max(0.0, 1.0 - dot(p, p))));
      vec2 crust = textureLod(noise, p / (1.0 + bulge.z) * 0.3 + seed, 0.0).rg;
      float lit = 0.2 + 0.8 * max(0.0, dot(bulge, vec3(-0.5, -0.55, 0.67)) + 1.2 * (crust.g - 0.5));
      return vec4(tint.rgb * lit * (0.35 + 0.7 * crust.r), 1) * clamp((rim - r) * pixels.x, 0.0, 1.0);
    }
    vec3 normal = vec3(uv, sqrt(1.0 - r * r));
    float land = smoothstep(0.42, 0.6, textureLod(noise, uv / (1.0 + normal.z) * 0.25 + tint.rg * 97.0, 1.0).r);
    float light = 0.16 + max(0.0, dot(normal, vec3(-0.5, -0.55, 0.67)));
    return vec4(tint.rgb * ((0.4 + 0.5 * land) * light + 0.35 * pow(r, 8.0)), 1) * min(1.0, inset);
  }

  void main() {
    colour = shade() * tint.a;
  }`,
);

/** Words to a sprite: its box, its pose and its ink. */
const WIDTH = 7;

/** Batch is a list of sprites, drawn in the order in which they were added. */
export class Batch {
  count = 0;
  #floats = new Float32Array(1024 * WIDTH);
  #inks = new Int32Array(this.#floats.buffer);
  #buffer = gl.createBuffer();
  #layout = gl.createVertexArray();
  #uploaded = false;

  constructor() {
    gl.bindVertexArray(this.#layout);
    gl.bindBuffer(gl.ARRAY_BUFFER, this.#buffer);
    gl.vertexAttribPointer(0, 4, gl.FLOAT, false, 4 * WIDTH, 0);
    gl.vertexAttribPointer(1, 2, gl.FLOAT, false, 4 * WIDTH, 16);
    gl.vertexAttribPointer(2, 4, gl.UNSIGNED_BYTE, true, 4 * WIDTH, 24);
    for (const attribute of [0, 1, 2]) {
      gl.enableVertexAttribArray(attribute);
      gl.vertexAttribDivisor(attribute, 1);
    }
  }

  clear() {
    this.count = 0;
    this.#uploaded = false;
  }

  /**
   * @param {number} sprite a Shape or a Picture
   * @param {number} x
   * @param {number} y
   * @param {number} length half of it, in units
   * @param {number} ink from `inkOf`
   * @param {number} [opacity]
   * @param {number} [angle]
   * @param {number} [breadth] half of it
   */
  add(sprite, x, y, length, ink, opacity = 1, angle = 0, breadth = length) {
    const at = this.count++ * WIDTH;
    if (at === this.#inks.length) this.#grow();
    const floats = this.#floats;
    floats[at] = x;
    floats[at + 1] = y;
    floats[at + 2] = length;
    floats[at + 3] = breadth;
    floats[at + 4] = angle;
    floats[at + 5] = sprite;
    this.#inks[at + 6] = ink | ((255 * opacity) << 24);
  }

  /**
   * @param {{x: number, y: number}} from
   * @param {{x: number, y: number}} to
   * @param {number} breadth half of it
   * @param {number} ink
   * @param {number} opacity
   */
  line(from, to, breadth, ink, opacity) {
    const dx = to.x - from.x;
    const dy = to.y - from.y;
    this.add(Shape.line, from.x + dx / 2, from.y + dy / 2, Math.hypot(dx, dy) / 2, ink, opacity, Math.atan2(dy, dx), breadth);
  }

  /** @param {Camera} camera */
  draw(camera) {
    program.use(camera);
    gl.uniform1i(program.uniform("atlas"), ATLAS_UNIT);
    gl.uniform1i(program.uniform("noise"), NOISE_UNIT);
    gl.uniform1i(program.uniform("columns"), atlasColumns);
    gl.uniform1i(program.uniform("firstImage"), firstImage);
    gl.uniform1f(program.uniform("density"), devicePixelRatio);
    if (!this.#uploaded) {
      gl.bindBuffer(gl.ARRAY_BUFFER, this.#buffer);
      gl.bufferData(gl.ARRAY_BUFFER, this.#inks.subarray(0, this.count * WIDTH), gl.DYNAMIC_DRAW);
      this.#uploaded = true;
    }
    gl.bindVertexArray(this.#layout);
    gl.drawArraysInstanced(gl.TRIANGLE_STRIP, 0, 4, this.count);
  }

  #grow() {
    const inks = new Int32Array(2 * this.#inks.length);
    inks.set(this.#inks);
    [this.#inks, this.#floats] = [inks, new Float32Array(inks.buffer)];
  }
}

/**
 * Packs a colour as a batch holds it.
 * @param {string} colour as #rrggbb
 */
export function inkOf(colour) {
  return inkOfNumber(parseInt(colour.slice(1), 16));
}

/** @param {number} colour as 0xRRGGBB */
export function inkOfNumber(colour) {
  return ((colour >> 16) & 255) | (colour & 0xff00) | ((colour & 255) << 16);
}
