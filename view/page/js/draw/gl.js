// The WebGL context that the backdrop and the sprites share.

import { viewport } from "../camera.js";
import { byId } from "../panels/dom.js";

/** @import {Camera} from "../camera.js" */

const canvas = /** @type {HTMLCanvasElement} */ (byId("scene"));
const context = canvas.getContext("webgl2", { alpha: false, antialias: false, depth: false });
if (!context) {
  byId("splash").textContent = "This game needs WebGL 2, which this browser lacks or has turned off.";
  throw new Error("no WebGL 2");
}
export const gl = context;

// A reload loses nothing, and rebuilds all that the GPU held.
canvas.addEventListener("webglcontextlost", (event) => event.preventDefault());
canvas.addEventListener("webglcontextrestored", () => location.reload());

gl.enable(gl.BLEND);
gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);

/** @param {HTMLCanvasElement} target a canvas that fills the window */
export function fitToWindow(target) {
  const width = Math.round(viewport.width * devicePixelRatio);
  const height = Math.round(viewport.height * devicePixelRatio);
  if (target.width !== width || target.height !== height) Object.assign(target, { width, height });
}

export function beginScene() {
  fitToWindow(canvas);
  gl.viewport(0, 0, canvas.width, canvas.height);
}

const PRELUDE = `#version 300 es
precision highp float;
uniform vec3 camera; // x, y and zoom
uniform vec2 window; // in CSS pixels
uniform float time;  // in seconds
`;

/** Program is a pair of shaders that know the camera. */
export class Program {
  #program = gl.createProgram();
  /** @type {Record<string, WebGLUniformLocation | null>} */
  #uniforms = {};

  /** @param {string} vertex @param {string} fragment */
  constructor(vertex, fragment) {
    for (const [type, source] of /** @type {const} */ ([[gl.VERTEX_SHADER, vertex], [gl.FRAGMENT_SHADER, fragment]])) {
      const shader = /** @type {WebGLShader} */ (gl.createShader(type));
      gl.shaderSource(shader, PRELUDE + source);
      gl.compileShader(shader);
      if (!gl.getShaderParameter(shader, gl.COMPILE_STATUS)) throw new Error(`shader: ${gl.getShaderInfoLog(shader)}`);
      gl.attachShader(this.#program, shader);
    }
    gl.linkProgram(this.#program);
  }

  /** @param {string} name */
  uniform(name) {
    return (this.#uniforms[name] ??= gl.getUniformLocation(this.#program, name));
  }

  /** @param {Camera} camera */
  use(camera) {
    gl.useProgram(this.#program);
    gl.uniform3f(this.uniform("camera"), camera.x, camera.y, camera.zoom);
    gl.uniform2f(this.uniform("window"), viewport.width, viewport.height);
    gl.uniform1f(this.uniform("time"), (performance.now() / 1000) % 3600);
  }
}

/**
 * Binds a picture to a texture unit for good.
 * @param {number} unit
 * @param {TexImageSource} picture
 */
export function loadTexture(unit, picture) {
  gl.activeTexture(gl.TEXTURE0 + unit);
  gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
  gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, true);
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, picture);
  gl.generateMipmap(gl.TEXTURE_2D);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR_MIPMAP_LINEAR);
}
