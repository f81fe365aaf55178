// The controls of a timeline.

import { numeral, tr } from "./config.js";
import { button, el, select, setText } from "./dom.js";
import { SPEEDS } from "./timeline.js";
import { group, iconButton } from "./toolbar.js";

/** @typedef {import("./timeline.js").Timeline} Timeline */

/** @param {Timeline} timeline @param {number} value on its axis */
export function momentText({ axis, mode }, value) {
  if (axis === "time") return `${numeral(1000 * value)} ms`;
  return mode === "stream"
    ? tr("{count} points", { count: value })
    : tr("step {step}", { step: value });
}

/** @param {Timeline} timeline @param {...HTMLElement} choices shown beside the play button */
export function player(timeline, ...choices) {
  const last = () => Math.max(0, timeline.stops.length - 1);
  // Most happens early in a long run, so the early steps get most of the track.
  const bend = () => (last() > 40 ? 3 : 1);
  const step = (/** @type {number} */ by) => timeline.seek((timeline.position ?? 0) + by);

  const play = button("", () => (timeline.playing ? step(0) : timeline.play()), {
    class: "primary play",
  });
  const track = el("input", {
    type: "range",
    min: 0,
    max: 1,
    step: "any",
    "aria-label": tr("Timeline"),
    onpointerenter: () => timeline.load(),
    onfocus: () => timeline.load(),
    oninput: () => timeline.seek(Math.round(last() * track.valueAsNumber ** bend())),
    onkeydown: (/** @type {KeyboardEvent} */ event) => {
      const by = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1 }[event.key];
      if (!by) return;
      event.preventDefault();
      step(by);
    },
  });
  const speeds = SPEEDS.map((rate) => [
    `${rate}`,
    rate ? tr("{rate} steps/s", { rate }) : tr("Auto speed"),
  ]);
  const speed = select(
    tr("Speed"),
    Object.fromEntries(speeds),
    (rate) => (timeline.speed = Number(rate)),
  );
  const where = el("output", { "data-testid": "moment", "aria-live": "off" });
  const live = button(tr("Done"), () => timeline.leave(), {
    title: tr("Back to the live optimum"),
  });
  const steps = group(
    tr("Step"),
    iconButton(tr("Step back"), "m10 3.5-4.5 4.5 4.5 4.5", () => step(-1)),
    iconButton(tr("Step forward"), "m6 3.5 4.5 4.5-4.5 4.5", () => step(1)),
  );

  const update = () => {
    const { position, playing, stops, mode, axis } = timeline;
    const watching = position !== null;
    setText(play, playing ? tr("Pause") : watching ? tr("Play") : tr("Watch it solve"));
    play.dataset.playing = `${playing}`;
    const share = watching ? (position / (last() || 1)) ** (1 / bend()) : 1;
    track.valueAsNumber = share;
    track.style.setProperty("--filled", `${100 * share}%`);
    // A solver's last frame is its tidied answer, which is no step of its own.
    const answer = position === last() && position > 0 && mode === "solve" && axis === "step";
    if (!watching) track.ariaValueText = tr("live");
    else track.ariaValueText = answer ? tr("answer") : momentText(timeline, stops[position] ?? 0);
    setText(where, track.ariaValueText);
    speed.hidden = live.hidden = !watching;
  };
  timeline.addEventListener("change", update);
  update();
  return el("div", { class: "player" }, play, ...choices, steps, track, where, speed, live);
}

/** What happened in the step on a board. @param {import("./board.js").Board} board */
export function caption(board) {
  const text = el("p", { class: "caption", "data-testid": "caption" });
  board.onScene(({ scene, stale }) => setText(text, (!stale && scene?.caption) || ""));
  return text;
}
