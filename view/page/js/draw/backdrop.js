// The stars, and the surface of a planet.

import { gl, loadTexture, Program } from "./gl.js";

/** @import {Camera} from "../camera.js" */

export const NOISE_UNIT = 1;

/** Lowland, highland and air. They are dull, so that every faction stands out on every one. */
const CLIMATES = [
  ["#0f1f24", "#24403a", "#4fb6c9"],
  ["#1d1618", "#43322a", "#d98a5a"],
  ["#111a2b", "#2b3c55", "#7fb2ff"],
  ["#191527", "#38304c", "#a98be8"],
  ["#171d16", "#393f28", "#a9c46a"],
  ["#17191e", "#393b43", "#aab4c4"],
];

/** @param {number} planet */
export function climateOf(planet) {
  const [low, high, air] = CLIMATES[planet % CLIMATES.length];
  return { low, high, air };
}

/**
 * A number from 0 to 1 that looks random and is the same every time.
 * @param {number} a
 * @param {number} b
 */
export function hashNoise(a, b) {
  let h = Math.imul(a, 0x9e3779b1) ^ Math.imul(b + 1, 0x85ebca6b);
  h = Math.imul(h ^ (h >>> 15), 0x2c1b3c6d);
  h = Math.imul(h ^ (h >>> 13), 0x297a2d39);
  return ((h ^ (h >>> 16)) >>> 0) / 2 ** 32;
}

/** @param {number} t */
const ease = (t) => t * t * (3 - 2 * t);

/** Cloudy noise that tiles. Red is the height, and green how its slope faces the light. */
function noise() {
  const side = 512;
  const heights = new Float32Array(side * side);
  for (let cells = 4, weight = 0.4; cells <= 128; cells *= 2, weight *= 0.62) {
    const lattice = Float32Array.from({ length: cells * cells }, (_, i) => hashNoise(i, cells));
    for (let i = 0; i < heights.length; i++) {
      const x = ((i % side) * cells) / side;
      const y = (Math.floor(i / side) * cells) / side;
      const left = Math.floor(x);
      const right = (left + 1) % cells;
      const above = Math.floor(y) * cells;
      const below = (above + cells) % lattice.length;
      const upper = lattice[above + left] + (lattice[above + right] - lattice[above + left]) * ease(x % 1);
      const lower = lattice[below + left] + (lattice[below + right] - lattice[below + left]) * ease(x % 1);
      heights[i] += weight * (upper + (lower - upper) * ease(y % 1));
    }
  }
  const picture = new ImageData(side, side).data.fill(255);
  heights.forEach((height, i) => {
    const across = (Math.floor(i / side + 1) % side) * side + ((i + 1) % side);
    picture[4 * i] = 255 * height;
    picture[4 * i + 1] = 128 + 3000 * (heights[across] - height);
  });
  return new ImageData(picture, side);
}

loadTexture(NOISE_UNIT, noise());

const program = new Program(
  `out vec2 pixel;
  void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0;
    pixel = corner * window * vec2(0.5, -0.5);
    gl_Position = vec4(corner, 0, 1);
  }`,
  `uniform sampler2D noise;
  uniform float radius, seed;
  uniform vec3 low, high, air;
  in vec2 pixel;
  out vec4 colour;

  vec3 space() {
    vec2 p = pixel + camera.xy * camera.z * 0.08;
    vec3 dice = fract(floor(p / 34.0).xyx * vec3(0.1731, 0.3117, 0.2573));
    dice = fract((dice.xxy + dice.yzz + dot(dice, dice.yzx + 41.7)) * (dice.zyx + 17.3) * 9.1);
    float star = max(0.0, 1.3 - length((fract(p / 34.0) - 0.1 - 0.8 * dice.xy) * 34.0)) * pow(dice.z, 5.0);
    float cloud = smoothstep(0.4, 0.8, textureLod(noise, p / 2600.0, 0.0).r);
    vec3 tint = mix(vec3(0.03, 0.09, 0.15), vec3(0.1, 0.04, 0.14), 0.5 + 0.5 * sin(p.x / 500.0 + p.y / 800.0));
    return vec3(0.014, 0.02, 0.04) + cloud * tint + star * vec3(0.7, 0.8, 0.95);
  }

  vec3 surface(vec2 p, float rim) {
    float lod = -log2(camera.z);
    vec2 land = textureLod(noise, p / 5200.0 + seed, lod - 3.3).rg;
    vec2 grain = textureLod(noise, p / 610.0, lod - 0.2).rg;
    float height = land.r + (grain.r - 0.5) * 0.09;
    float shore = smoothstep(0.426, 0.43, height);
    float plateau = smoothstep(0.555, 0.56, height);
    vec3 dry = mix(low, high, 0.3 + 0.22 * plateau + 0.55 * smoothstep(0.43, 0.75, height));
    dry *= 1.0 + (land.g - 0.5) * 0.4 + (grain.g - 0.5) * 0.45 - 0.2 * smoothstep(0.54, 0.556, height) * (1.0 - plateau);
    vec3 c = mix(low * 0.8 + air * 0.07 * smoothstep(0.38, 0.43, height), dry, shore);
    vec2 line = abs(fract(p / 200.0 + 0.5) - 0.5) * 200.0 * camera.z;
    c += air * 0.045 * max(0.0, 1.0 - min(line.x, line.y)) * smoothstep(0.15, 0.6, camera.z);
    return c * (1.0 - 0.35 * pow(rim, 4.0)) + air * 0.4 * pow(rim, 60.0);
  }

  void main() {
    vec2 p = camera.xy + pixel / camera.z;
    float rim = length(p) / radius;
    if (radius == 0.0) colour = vec4(space(), 1);
    else if (rim < 1.0) colour = vec4(surface(p, rim), 1);
    else colour = vec4(space() + air * 0.45 * exp((1.0 - rim) * 30.0), 1);
  }`,
);

/**
 * @param {Camera} camera
 * @param {number} planet
 * @param {number} radius 0 for stars alone
 */
export function drawBackdrop(camera, planet, radius) {
  program.use(camera);
  gl.uniform1i(program.uniform("noise"), NOISE_UNIT);
  gl.uniform1f(program.uniform("radius"), radius);
  gl.uniform1f(program.uniform("seed"), hashNoise(planet, 0));
  for (const [name, hex] of Object.entries(climateOf(planet))) {
    gl.uniform3fv(program.uniform(name), [1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16) / 255));
  }
  gl.bindVertexArray(null);
  gl.drawArrays(gl.TRIANGLES, 0, 3);
}
