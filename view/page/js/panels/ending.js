// The end screen.

import { colourOf, game, ownFaction } from "../game.js";
import { NOBODY } from "../wire.js";
import { byId, clock, count, make, rebuild, setText, swatch, toggleDialog } from "./dom.js";

let shownText = "";

/** @returns {string[]} a title and a sentence, or nothing while the game goes on for this player */
function outcome() {
  const { over, winners, phase, failure, factions, timeline, step } = game.status;
  const own = ownFaction();
  if (timeline && step < timeline.last) return [];
  if (failure) return ["The match has stopped", failure];
  if (over && !winners.length) return ["Draw", "Nobody is left standing."];
  if (over) {
    const names = new Intl.ListFormat("en").format(winners.map((faction) => game.world.factions[faction].name));
    const title = own === NOBODY ? "The war is over" : winners.includes(own) ? "Victory" : "Defeat";
    return [title, `${names} ${winners.length > 1 ? "win" : "wins"}.`];
  }
  if (phase === "ended") return ["The match is over", "It ended before anyone had won."];
  if (own !== NOBODY && step > 0 && !factions[own].standing) return ["Defeat", "You are out of the war, and can watch the rest."];
  return [];
}

export function updateEnding() {
  const [title = "", sentence = ""] = outcome();
  if (title + sentence === shownText) return;
  shownText = title + sentence;
  toggleDialog("ending", Boolean(title));
  const { factions, winners, step, shotsHit, deaths } = game.status;
  byId("ending").style.setProperty("--accent", colourOf(winners[0] ?? NOBODY));
  setText("ending-title", title);
  setText("ending-text", sentence);
  setText("ending-totals", `${clock(step)} played · ${count(shotsHit)} shots hit · ${count(deaths)} ships lost`);
  rebuild("ending-rows", factions, () =>
    factions.map(({ planets, ships, standing }, faction) =>
      make("tr", standing ? "" : "out", make("th", "", swatch(colourOf(faction)), game.world.factions[faction].name), make("td", "", count(planets)), make("td", "", count(ships))),
    ),
  );
}
