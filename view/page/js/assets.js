// A game's own title, colours, keys and images. Whatever imports this waits until they have loaded.

/** @typedef {Record<string, {plain: string, team: string}> | null} Listing */

/**
 * @typedef {object} Assets
 * @property {string} title
 * @property {string} icon
 * @property {string} style
 * @property {Record<string, string> | null} colours
 * @property {Record<string, string>} keys
 * @property {Record<string, string> | null} actionKeys
 * @property {Listing} sprites
 * @property {Listing} icons
 */

/** @typedef {{plain?: HTMLImageElement, team?: HTMLImageElement, upright: boolean}} Images */

/** @type {Assets} */
const assets = await (await fetch("assets.json")).json();

export const { title, keys } = assets;
export const actionKeys = new Map(Object.entries(assets.actionKeys ?? {}));

/** The files that the browser could not decode. @type {string[]} */
export const brokenFiles = [];

/** @param {string} file */
const urlOf = (file) => `assets/${file.split("/").map(encodeURIComponent).join("/")}`;

/** @param {string} file or "" for none */
async function loadImage(file) {
  if (!file) return undefined;
  const image = Object.assign(new Image(), { src: urlOf(file) });
  return image.decode().then(() => image, () => void brokenFiles.push(file));
}

/** @param {Listing} listing @param {boolean} upright @returns {Promise<Map<string, Images>>} by name */
async function loadImages(listing, upright) {
  const all = await Promise.all(Object.entries(listing ?? {}).map(async ([name, files]) =>
    /** @type {const} */ ([name, { plain: await loadImage(files.plain), team: await loadImage(files.team), upright }])));
  return new Map(all.filter(([, { plain, team }]) => plain || team));
}

export const [sprites, icons] = await Promise.all([loadImages(assets.sprites, false), loadImages(assets.icons, true)]);

document.title = title;
for (const element of document.querySelectorAll("[data-title]")) element.textContent = title;
for (const element of document.querySelectorAll("[data-key]")) element.textContent = keys[element.getAttribute("data-key") ?? ""].toUpperCase();
for (const [name, colour] of Object.entries(assets.colours ?? {})) document.documentElement.style.setProperty(`--${name}`, colour);
if (assets.icon) document.querySelector("link[rel=icon]")?.setAttribute("href", urlOf(assets.icon));
if (assets.style) document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href: urlOf(assets.style) }));
