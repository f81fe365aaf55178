// The slider and the animation that raise the points from the plane.

import { tr } from "./config.js";
import { button, el } from "./dom.js";

const RISE_MS = 1800;

/** @param {any} from @param {any} to numbers, or nested lists of them @param {number} share @returns {any} */
function between(from, to, share) {
  if (Array.isArray(to)) return to.map((value, k) => between(from[k], value, share));
  return to === null || from === null ? null : from + share * (to - from);
}

/** A figure part of the way up. Its axes and planes are only true at the top. @param {any} figure @param {number} share */
function partRisen({ data, layout }, share) {
  const traces = data.map((/** @type {any} */ trace) => {
    if (!trace.meta) return { ...trace, visible: false };
    const moved = Object.keys(trace.meta).map((k) => [k, between(trace.meta[k], trace[k], share)]);
    return { ...trace, ...Object.fromEntries(moved), hoverinfo: "skip" };
  });
  const scene = { ...layout.scene };
  for (const axis of ["xaxis", "yaxis", "zaxis"])
    scene[axis] = { ...scene[axis], showticklabels: false, title: { text: " " } };
  return { data: traces, layout: { ...layout, scene } };
}

/** @param {import("./live-figure.js").LiveFigure} figure @param {AbortSignal} signal */
export function riseControls(figure, signal) {
  let animation = 0;
  const track = el("input", { type: "range", max: 1, step: "any", "aria-label": tr("Height") });
  const set = (/** @type {number} */ share) => {
    track.valueAsNumber = share;
    track.style.setProperty("--filled", `${100 * share}%`);
    void figure.draw();
  };
  const stop = () => cancelAnimationFrame(animation);
  const play = () => {
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return set(1);
    const started = performance.now();
    const step = () => {
      const time = Math.min(1, (performance.now() - started) / RISE_MS);
      set(time * time * (3 - 2 * time));
      if (time < 1) animation = requestAnimationFrame(step);
    };
    stop();
    step();
  };
  track.addEventListener("input", () => (stop(), set(track.valueAsNumber)));
  signal.addEventListener("abort", stop);
  figure.pose = (whole) =>
    track.valueAsNumber < 1 ? partRisen(whole, track.valueAsNumber) : whole;
  set(1);
  return el(
    "div",
    { class: "rise" },
    button(tr("Watch the points rise"), play),
    el("div", { class: "slider" }, tr("flat"), track, tr("lifted")),
    el("span", { class: "quiet" }, tr("Drag the picture to turn it.")),
  );
}
