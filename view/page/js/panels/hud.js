// The top bar, the standings, the banner and the panel of the planet that is marked on the map.

import { describeSeen, siteColumn } from "../fog.js";
import { canCommand, colourOf, game, isAlly, ownFaction, seatName, viewersOf } from "../game.js";
import { selectionTravels } from "../input/orders.js";
import { tool } from "../input/tool.js";
import { ask } from "../link.js";
import { place, toggleMap, visit } from "../place.js";
import { togglePause } from "../playback.js";
import { NOBODY, PLANET, Seen, SITE, STEPS_A_SECOND } from "../wire.js";
import { byId, clock, count, countIfKnown, countShips, make, meter, onClick, rebuild, setText, show, swatch, toggleDialog } from "./dom.js";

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
  document.body.classList.toggle("tool", Boolean(tool.held));
  setText("where", place.onMap ? "Galaxy" : world.planets[place.planet].name);
  setText("tier", place.onMap ? `${count(world.planets.length)} planets` : game.memory ? "Out of sight" : (TIERS[planet[PLANET.tier]] ?? ""));
  show("tier", byId("tier").textContent);
  const fighting = siteColumn(place.planet, SITE.fighting);
  const owner = planet[PLANET.owner];
  const untold = place.onMap || !planet.length || game.memory?.seen === Seen.never;
  rebuild("owner", [untold, owner, fighting, !untold && isAlly(owner)], () => (untold ? [] : ownerTag(owner, fighting)));
  setText("clock", clock(status.step) + (status.speed === 1 ? "" : ` · ${status.speed}×`));
  setText("map-label", place.onMap ? "Planet" : "Galaxy");
  setText("pause-label", status.paused ? "Resume" : "Pause");
  show("pause-button", status.canPause && !status.timeline);
  show("spectating", status.seat < 0 && !status.timeline && !status.hosting);
  show("chat", status.invite);
  updateFigures();
  updateCountdown();
  updateStandings();
  updateBanner();
  if (place.onMap) updateSite();
}

/** @param {number} owner @param {number} [fighting] */
function ownerTag(owner, fighting) {
  const unowned = fighting ? "Contested" : "Unclaimed";
  return [swatch(colourOf(owner)), owner === NOBODY ? unowned : game.world.factions[owner].name + (isAlly(owner) ? " (ally)" : "")];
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
      const trouble = peer?.kicked ? "kicked" : standing.resigned ? "resigned" : !peer ? "" : !peer.connected ? "away" : peer.lagging ? "lagging" : "";
      const player = faction === ownFaction() ? "you" : seats[seat]?.viewing ? seats[seat].player : "";
      const allies = ownFaction() === NOBODY && factions.some((other) => other !== standing && other.team === standing.team);
      const note = [player, isAlly(faction) && "ally", allies && `team ${standing.team + 1}`, trouble].filter(Boolean).join(", ");
      return { ...standing, faction, note, trouble, rank: faction === ownFaction() ? 0 : isAlly(faction) ? 1 : 2 };
    })
    .toSorted((a, b) => a.rank - b.rank)
    .slice(0, MOST_STANDINGS);
  rebuild("standings-rows", rows, () =>
    rows.map(({ faction, note, trouble, planets, ships, standing }) =>
      make(
        "tr",
        standing ? "" : "out",
        make("th", "", swatch(colourOf(faction)), game.world.factions[faction].name, make("small", trouble && "short", note)),
        make("td", "", countIfKnown(planets)),
        make("td", "", countIfKnown(ships)),
      ),
    ),
  );
}

function updateBanner() {
  const { phase, paused, loaded, canFork } = game.status;
  /** @type {Record<string, string>} */
  const banners = {
    loading: `Loading the match… ${Math.round(100 * loaded)}%`,
    reconnecting: "The host is not answering. Reconnecting…",
    stranded: `You are cut off from most of the match. ${canFork ? "Wait for them, or go on without them." : "Waiting for them…"}`,
    playing: paused ? "Paused" : "",
  };
  setText("banner-text", banners[phase] ?? "");
  show("banner", banners[phase]);
  show("fork", canFork);
}

function updateSite() {
  const { picked } = place;
  const [owner, tier, fighting, own, ships] = [SITE.owner, SITE.tier, SITE.fighting, SITE.own, SITE.ships].map((c) => siteColumn(picked, c));
  const viewers = viewersOf(picked).map(seatName).join(", ");
  const seen = siteColumn(picked, SITE.seen);
  setText("site-name", game.world.planets[picked].name);
  const { fogged } = game.status;
  // For a spectator, the own ships are those of the faction whose view or sight it has.
  const yours = ownFaction() === NOBODY ? 0 : own;
  rebuild("site-facts", [owner, isAlly(owner), tier, fighting, yours, ships, viewers, fogged, describeSeen(seen)], () => [
    fogged ? make("li", "", describeSeen(seen)) : "",
    seen === Seen.never ? "" : make("li", "", ...ownerTag(owner), fighting ? make("b", "short", " · Fighting") : ""),
    tier ? make("li", "", TIERS[tier], viewers && ` by ${viewers}`) : "",
    seen === Seen.never ? "" : make("li", "", countShips(ships), yours ? `, ${count(yours)} of them yours` : ""),
  ]);
  const selected = selectionTravels(picked);
  setText("site-hint", tool.held ? "Go to a planet, and click where the new ships should gather."
    : `Right-click another planet to send ${selected ? "the selected ships" : "your warships"} there.`);
  show("site-hint", tool.held || selected || (own && canCommand()));
}
