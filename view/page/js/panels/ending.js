// The end screen.

import { colourOf, game, listNames, ownFaction } from "../game.js";
import { leave } from "../link.js";
import { NOBODY, SECRET } from "../wire.js";
import { byId, clock, count, countIfKnown, countShips, dialog, make, onClick, rebuild, setText, show, swatch, toggleDialog } from "./dom.js";
import { drawGraphs } from "./graphs.js";

let shownText = "";

onClick("result-button", () => toggleDialog("ending", true));
onClick("ending-leave", leave);

const timeIsUp = () => game.status.factions.some(({ points }) => points !== undefined);

/** Tells how a war that is over has ended, as far as the state says. */
function cause() {
  const { winners, factions } = game.status;
  const sides = [...factions.keys()].filter((faction) => !game.world.factions[faction].neutral);
  const undecided = new Set(sides.filter((faction) => factions[faction].standing).map((faction) => factions[faction].team)).size > 1;
  const onPoints = undecided && timeIsUp();
  const resigned = sides.filter((faction) => factions[faction].resigned);
  const before = (resigned.length ? `${listNames(resigned)} resigned. ` : "") + (onPoints ? "Time is up. " : "");
  if (winners.length) return `${before}${listNames(winners)} ${winners.length > 1 ? "win" : "wins"}${onPoints ? " on points" : ""}.`;
  if (onPoints) return `${before}The points are level.`;
  return before + (undecided ? "No side could win." : "Nobody is left standing.");
}

/** @returns {string[]} a title and a sentence, or nothing while the game goes on for this player */
function outcome() {
  const { over, winners, phase, failure, dropped, factions, timeline, step, fogged } = game.status;
  const own = ownFaction();
  if (timeline && step < timeline.last) return [];
  if (failure) return [dropped ? "You are out of the match" : "The match has stopped", failure];
  if (over && !winners.length) return ["Draw", cause()];
  if (over) return [own === NOBODY ? "The war is over" : winners.includes(own) ? "Victory" : "Defeat", cause()];
  if (phase === "ended") return ["The match is over", "It ended before anyone had won."];
  if (own !== NOBODY && step > 0 && !factions[own].standing) return ["Defeat", `You are out of the war, and can watch ${fogged ? "what your team still sees" : "the rest"}.`];
  return [];
}

export function updateEnding() {
  const [title = "", sentence = ""] = outcome();
  if (title + sentence !== shownText) toggleDialog("ending", Boolean(title));
  shownText = title + sentence;
  show("result", title && !dialog("ending").open);
  if (!title) return;
  const { factions, winners, graphs, replay } = game.status;
  byId("ending").style.setProperty("--accent", colourOf(winners[0] ?? NOBODY));
  setText("result-text", title);
  setText("ending-title", title);
  setText("ending-text", sentence);
  setText("ending-totals", totals());
  setText("ending-replay", replay);
  show("ending-recorded", replay);
  show("ending-leave", game.world.fromStart);
  show("ending-points", timeIsUp());
  rebuild("ending-graphs", graphs?.steps ?? [], () => (graphs ? drawGraphs(graphs) : []));
  rebuild("ending-rows", factions, () =>
    factions.map(({ planets, ships, lost, standing, points }, faction) => {
      const cells = [...[planets, ships, lost].map(countIfKnown), ...(points === undefined ? [] : [count(points)])];
      const name = make("th", "", swatch(colourOf(faction)), game.world.factions[faction].name);
      return make("tr", standing ? "" : "out", name, ...cells.map((text) => make("td", "", text)));
    }),
  );
}

function totals() {
  const { factions, step, shotsHit, deaths, fogged } = game.status;
  const lost = factions[ownFaction()]?.lost ?? SECRET;
  return [
    `${clock(step)} played`,
    lost !== SECRET && `you lost ${countShips(lost)}`,
    !fogged && `in the whole galaxy, ${count(shotsHit)} shots hit and ${count(deaths)} ships were lost`,
  ].filter(Boolean).join(" · ");
}
