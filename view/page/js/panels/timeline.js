// The controls of a replay.

import { game } from "../game.js";
import { ask } from "../link.js";
import { stepBy, togglePause } from "../playback.js";
import { byId, clock, count, input, make, onClick, rebuild, setSpeed, setText, show } from "./dom.js";

const SPEEDS = [0.25, 0.5, 1, 2, 4, 8, 16];

const slider = input("slider");
let dragging = false;

slider.addEventListener("pointerdown", () => (dragging = true));
addEventListener("pointerup", () => (dragging = false));
slider.addEventListener("input", () => ask("seek", { step: slider.valueAsNumber }));
byId("replay-speed").addEventListener("change", () => {
  ask("speed", { speed: Number(input("replay-speed").value) });
  byId("replay-speed").blur();
});
onClick("play", togglePause);
onClick("step-back", () => stepBy(-1));
onClick("step-on", () => stepBy(1));
onClick("resume", () => ask("resume"));

export function updateTimeline() {
  const { timeline, step, paused, speed } = game.status;
  show("timeline", timeline);
  if (!timeline) return;
  const { first, last, target, marks, resumable } = timeline;
  Object.assign(slider, { min: first, max: last });
  if (!dragging) slider.valueAsNumber = target;
  setText("position", `${clock(step)} / ${clock(last)} · step ${count(step)}`);
  setText("play", paused ? "Play" : "Pause");
  setSpeed("replay-speed", SPEEDS, speed);
  show("resume", resumable);
  rebuild("marks", marks, () =>
    marks.map((mark) => {
      const tick = Object.assign(make("i", ""), { title: `${clock(mark.step)} ${mark.text}` });
      tick.style.left = `${(100 * (mark.step - first)) / (last - first)}%`;
      return tick;
    }),
  );
}
