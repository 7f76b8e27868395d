// The top bar, the standings, the banner and the panel of the planet that is marked on the map.

import { describeSeen, siteColumn } from "../fog.js";
import { canCommand, colourOf, game, isEnemy, ownFaction, seatName, viewersOf } from "../game.js";
import { selectionTravels } from "../input/orders.js";
import { tool } from "../input/tool.js";
import { ask } from "../link.js";
import { place, toggleMap, visit } from "../place.js";
import { togglePause } from "../playback.js";
import { NOBODY, PLANET, Seen, SITE, STEPS_A_SECOND } from "../wire.js";
import { byId, clock, count, countIfKnown, make, meter, onClick, rebuild, setText, show, swatch, toggleDialog } from "./dom.js";

const TIERS = ["", "Tier 1 · viewed", "Tier 2 · held", "Tier 3 · remote"];
const MOST_STANDINGS = 10;

onClick("map-button", toggleMap);
onClick("pause-button", togglePause);
onClick("help-button", () => toggleDialog("help"));
onClick("menu-button", () => toggleDialog("menu"));
onClick("site-enter", () => visit(place.picked));
onClick("fork", () => ask("fork"));

export function updateHud() {
  const { status, world } = game;
  const { planet } = game.tables;
  document.body.classList.toggle("on-map", place.onMap);
  document.body.classList.toggle("replay", Boolean(status.timeline));
  document.body.classList.toggle("tool", Boolean(tool.held));
  setText("where", place.onMap ? "Galaxy" : world.planets[place.planet].name);
  setText("tier", place.onMap ? `${count(world.planets.length)} planets` : game.memory ? "Out of sight" : (TIERS[planet[PLANET.tier]] ?? ""));
  show("tier", byId("tier").textContent);
  const fighting = siteColumn(place.planet, SITE.fighting);
  const untold = place.onMap || !planet.length || game.memory?.seen === Seen.never;
  rebuild("owner", [untold, planet[PLANET.owner], fighting], () => (untold ? [] : ownerTag(planet[PLANET.owner], fighting)));
  setText("clock", clock(status.step) + (status.speed === 1 ? "" : ` · ${status.speed}×`));
  setText("map-label", place.onMap ? "Planet" : "Galaxy");
  setText("pause-label", status.paused ? "Resume" : "Pause");
  show("pause-button", status.phase === "playing");
  show("chat", status.invite);
  show("help-fog", world.fog);
  updateFigures();
  updateCountdown();
  updateStandings();
  updateBanner();
  if (place.onMap) updateSite();
}

/** @param {number} owner @param {number} [fighting] */
function ownerTag(owner, fighting) {
  const unowned = fighting ? "Contested" : "Unclaimed";
  return [swatch(colourOf(owner)), owner === NOBODY ? unowned : game.world.factions[owner].name];
}

function updateFigures() {
  const figures = [...game.status.figures, ...(place.onMap ? [] : game.status.planetFigures)];
  rebuild("figures", figures, () =>
    figures.map(({ name, value, of, warning }) =>
      make("span", warning ? "short" : "", make("small", "", name), count(value), ...(of > 0 ? [` / ${count(of)}`, meter(value / of)] : [])),
    ),
  );
}

function updateCountdown() {
  const left = game.world.lastStep - game.status.step;
  show("countdown", game.world.lastStep && !game.status.over);
  setText("countdown", `${clock(left + STEPS_A_SECOND - 1)} left`);
  byId("countdown").classList.toggle("short", left <= 60 * STEPS_A_SECOND);
}

function updateStandings() {
  const { factions, seats, peers } = game.status;
  const rows = factions
    .map((standing, faction) => {
      const seat = seats.findIndex((s) => s.faction === faction);
      const peer = peers.find((p) => seat >= 0 && p.seat === seat);
      const trouble = !peer ? "" : !peer.connected ? "away" : peer.lagging ? "lagging" : "";
      const player = seats[seat]?.viewing ? seats[seat].player : "";
      const note = faction === ownFaction() ? "you" : [player, !isEnemy(faction) && "ally", standing.resigned && "resigned"].filter(Boolean).join(", ");
      return { ...standing, faction, note, trouble };
    })
    .toSorted((a, b) => Number(b.faction === ownFaction()) - Number(a.faction === ownFaction()))
    .slice(0, MOST_STANDINGS);
  rebuild("standings-rows", rows, () =>
    rows.map(({ faction, note, trouble, planets, ships, standing }) =>
      make(
        "tr",
        standing ? "" : "out",
        make("th", "", ...ownerTag(faction), make("small", trouble && "short", trouble || note)),
        make("td", "", countIfKnown(planets)),
        make("td", "", countIfKnown(ships)),
      ),
    ),
  );
}

function updateBanner() {
  const { phase, paused, loaded } = game.status;
  /** @type {Record<string, string>} */
  const banners = {
    loading: `Loading the match… ${Math.round(100 * loaded)}%`,
    reconnecting: "The host is not answering. Reconnecting…",
    stranded: "You are cut off from most of the match. Wait for them, or go on without them.",
    playing: paused ? "Paused" : "",
  };
  setText("banner-text", banners[phase] ?? "");
  show("banner", banners[phase]);
  show("fork", phase === "stranded");
}

function updateSite() {
  const { picked } = place;
  const [owner, tier, fighting, own, ships] = [SITE.owner, SITE.tier, SITE.fighting, SITE.own, SITE.ships].map((c) => siteColumn(picked, c));
  const viewers = viewersOf(picked).map(seatName).join(", ");
  const seen = siteColumn(picked, SITE.seen);
  setText("site-name", game.world.planets[picked].name);
  rebuild("site-facts", [owner, tier, fighting, own, ships, viewers, describeSeen(seen)], () => [
    game.status.fogged ? make("li", "", describeSeen(seen)) : "",
    seen === Seen.never ? "" : make("li", "", ...ownerTag(owner), fighting ? make("b", "short", " · Fighting") : ""),
    tier ? make("li", "", TIERS[tier], viewers && ` by ${viewers}`) : "",
    seen === Seen.never ? "" : make("li", "", `${count(ships)} ships`, own ? `, ${count(own)} of them yours` : ""),
  ]);
  const selected = selectionTravels(picked);
  setText("site-hint", tool.held ? "Go to a planet, and click where the new ships should gather."
    : `Right-click another planet to send ${selected ? "the selected ships" : "your warships"} there.`);
  show("site-hint", tool.held || selected || (own && canCommand()));
}
