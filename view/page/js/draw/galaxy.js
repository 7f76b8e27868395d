// The galaxy map.

import { ago, siteColumn } from "../fog.js";
import { colourOf, game, isAlly, ownFaction, seatName, viewersOf } from "../game.js";
import { orderMarks } from "../input/pending.js";
import { pointer } from "../input/pointer.js";
import { globePixels, planetAt, SPACING } from "../map.js";
import { count } from "../panels/dom.js";
import { mapCamera as camera, place } from "../place.js";
import { NOBODY, Seen, SITE } from "../wire.js";
import { climateOf, drawBackdrop, hashNoise } from "./backdrop.js";
import { label } from "./overlay.js";
import { Batch, inkOf, Picture, Shape } from "./sprites.js";
import { factionInk, Ink } from "./theme.js";
import { addFleets, addRallyLines, addRoutes } from "./traffic.js";

/** Text is slow to draw, and more than this would not be read. */
const MOST_CAPTIONS = 500;

const batch = new Batch();

/** How strongly a planet is drawn. @param {number} planet */
function clarity(planet) {
  return siteColumn(planet, SITE.seen) === Seen.now ? 1 : 0.4;
}

export function drawGalaxy() {
  drawBackdrop(camera, 0, 0);
  const { planets } = game.world;
  const pixel = 1 / camera.zoom;
  const seen = [...planets.keys()].filter((i) => camera.sees(planets[i].x, planets[i].y, SPACING));
  batch.clear();
  for (const i of seen) {
    const owner = siteColumn(i, SITE.owner);
    if (owner !== NOBODY) batch.add(Shape.glow, planets[i].x, planets[i].y, 0.95 * SPACING, factionInk(owner), 0.42 * clarity(i));
  }
  planets.forEach((from, i) => {
    for (const { to } of from.wormholes) {
      if (to < i) continue;
      const owner = siteColumn(i, SITE.owner);
      const held = owner !== NOBODY && owner === siteColumn(to, SITE.owner);
      batch.line(from, planets[to], 1.2 * pixel, held ? factionInk(owner) : Ink.route, held ? 0.6 : 0.4);
    }
  });
  addRallyLines(batch);
  addRoutes(batch);
  for (const i of seen) addPlanet(i);
  addFleets(batch);
  for (const { planet: to, age } of orderMarks().filter(({ kind }) => kind === "travel")) {
    batch.add(Shape.ring, planets[to].x, planets[to].y, (globePixels() + 6 + 30 * (1 - age) ** 2) * pixel, Ink.wormhole, 1 - age);
  }
  const hovered = planetAt(pointer.at);
  const viewed = game.status.seats.filter((seat) => seat.viewing).map((seat) => seat.view);
  for (const i of new Set([...(SPACING * camera.zoom > 32 && seen.length <= MOST_CAPTIONS ? seen : []), ...viewed, hovered, place.picked])) {
    if (i >= 0) addCaption(i, viewed.includes(i) ? viewersOf(i) : [], SPACING * camera.zoom > 58 || i === hovered || i === place.picked);
  }
  for (const i of [hovered, place.picked]) {
    if (i >= 0) batch.add(Shape.ring, planets[i].x, planets[i].y, (globePixels() + 9) * pixel, Ink.white, i === place.picked ? 1 : 0.4);
  }
  batch.draw(camera);
}

/** @param {number} planet */
function addPlanet(planet) {
  const { x, y } = game.world.planets[planet];
  const pixel = 1 / camera.zoom;
  const radius = globePixels() * pixel;
  const owner = siteColumn(planet, SITE.owner);
  if (siteColumn(planet, SITE.seen) === Seen.never) {
    batch.add(Shape.globe, x, y, radius, Ink.black);
    batch.add(Shape.ring, x, y, radius, Ink.route, 0.7);
  } else if (globePixels() < 5) {
    batch.add(Picture.dot, x, y, radius + (owner === NOBODY ? 0 : 1.5 * pixel), factionInk(owner), clarity(planet) * (owner === NOBODY ? 0.4 : 1));
  } else {
    // The shader takes a globe's continents from the low bits of its colour.
    batch.add(Shape.globe, x, y, radius, inkOf(climateOf(planet).air) ^ (0x0f0f & (hashNoise(planet, 1) * 0xffff)));
    if (clarity(planet) < 1) batch.add(Shape.globe, x, y, radius, Ink.black, 0.65);
    if (owner !== NOBODY) for (const gap of [3.5, 5]) batch.add(Shape.ring, x, y, radius + gap * pixel, factionInk(owner), clarity(planet));
  }
  if (siteColumn(planet, SITE.fighting)) {
    const pulse = (performance.now() / 1200 + hashNoise(planet, 2)) % 1;
    batch.add(Shape.ring, x, y, radius * (1.2 + pulse) + 4 * pixel, Ink.flash, 1 - pulse);
    batch.add(Picture.swords, x, y, Math.max(0.7 * radius, 4 * pixel), Ink.flash);
  }
}

/** @param {number} planet @param {number[]} viewers @param {boolean} named */
function addCaption(planet, viewers, named) {
  const site = game.world.planets[planet];
  const at = camera.toScreen(site);
  const radius = globePixels();
  const tier = siteColumn(planet, SITE.tier);
  const seen = siteColumn(planet, SITE.seen);
  const corner = 0.75 * radius + 7;
  const badge = camera.toWorld({ x: at.x + corner, y: at.y - corner });
  if (tier && tier < 3) {
    batch.add(Shape.globe, badge.x, badge.y, 7.5 / camera.zoom, Ink.black);
    batch.add(Shape.ring, badge.x, badge.y, 8 / camera.zoom, Ink.white, 1 / tier);
  }
  if (tier) label(String(tier), { x: at.x + corner, y: at.y - corner + 0.5 }, tier === 3 ? "#6f7c92" : "#ffffff", "700 9px");
  if (seen === Seen.never && radius >= 8) label("?", at, "#6f7c92", "700 13px");
  if (named) label(site.name + (isAlly(siteColumn(planet, SITE.owner)) ? " (ally)" : ""), { x: at.x, y: at.y + radius + 15 }, seen === Seen.now ? "#dbe4f2" : "#7f8ca3", radius < 12 ? "500 10px" : "600 12px");
  const own = siteColumn(planet, SITE.own);
  const others = named ? siteColumn(planet, SITE.ships) - own : 0;
  const below = at.y + radius + (named ? 29 : 14);
  if (own) label(`▲ ${count(own)}`, { x: at.x, y: below }, colourOf(ownFaction()), "700 11px");
  const rest = [others && count(others), named && seen >= 0 && ago(seen)].filter(Boolean).join(" · ");
  if (rest) label(rest, { x: at.x, y: below + (own ? 13 : 0) }, "#93a1b8", seen >= 0 ? "italic 500 11px" : "500 11px");
  viewers.slice(0, 4).forEach((seat, i) => {
    const { faction } = game.status.seats[seat];
    const y = at.y - radius - 22 - 26 * i;
    const eye = camera.toWorld({ x: at.x, y });
    batch.add(Picture.eye, eye.x, eye.y, 9 / camera.zoom, factionInk(faction));
    label(seatName(seat), { x: at.x, y: y - 13 }, colourOf(faction), "600 11px");
  });
}
