// The curves of a timeline's recordings, with a cursor at the moment shown.

import { numeral, theme, tr } from "./config.js";
import { el, setText } from "./dom.js";
import { momentText } from "./player.js";
import { Surface, font } from "./surface.js";
import { ticks } from "./view.js";

const RIM = { left: 48, right: 10, top: 8, bottom: 22 };

/** @typedef {import("./timeline.js").Timeline} Timeline */
/** @typedef {{ x: number[], y: (number | null)[], colour: string, dash?: number[], faint?: boolean }} Line */
/** @typedef {{ title: string, note: string, lines: Line[], log: boolean, level?: number }} Plot */

/** @param {Timeline} timeline @returns {Plot} */
export function distancePlot({ curves, axis }) {
  return {
    title: tr("Distance to the optimum"),
    note: tr("The objective's relative error, or a hard margin's worst violation if larger."),
    lines: [...curves].map(([colour, run]) => ({ x: run[axis], y: run.distance, colour })),
    log: true,
  };
}

/** @param {Timeline} timeline @returns {Plot} */
export function objectivesPlot({ curves, axis, mode }) {
  const runs = [...curves];
  if (mode === "stream") {
    const lines = runs.map(([colour, run]) => ({
      x: run[axis],
      y: run.time.map((time) => 1000 * time),
      colour,
    }));
    return {
      title: tr("Time spent so far (ms)"),
      note: tr("Each QP pays for every point again."),
      lines,
      log: false,
    };
  }
  return {
    title: tr("Primal and dual objectives"),
    note: tr("Primal solid, dual dashed; faint while α is infeasible."),
    lines: runs.flatMap(([colour, run]) => [
      { x: run[axis], y: run.primal, colour },
      { x: run[axis], y: run.dual, colour, dash: [5, 3], faint: true },
      { x: run[axis], y: run.bound, colour, dash: [5, 3] },
    ]),
    log: false,
    level: runs[0]?.[1].optimum ?? undefined,
  };
}

/** A map from values to pixels, and its ticks. @param {XY} range @param {XY} pixels @param {boolean} log */
function scale([low, high], [from, to], log) {
  const warp = log ? (/** @type {number} */ value) => Math.log10(Math.max(value, low)) : Number;
  const [start, span] = [warp(low), warp(high) - warp(low) || 1];
  const marks = log
    ? ticks(start, start + span, Math.max(1, span / 4.5)).map((power) => 10 ** power)
    : ticks(low, high, span / 4.5);
  return {
    at: (/** @type {number} */ value) => from + ((warp(value) - start) / span) * (to - from),
    marks,
  };
}

/** @param {Surface} surface @param {Timeline} timeline @param {Plot} plot @returns {(value: number) => number} where a stop is drawn */
function paint(surface, timeline, { lines, log, level }) {
  const { colours } = theme;
  const context = surface.begin(colours.paper);
  const { stops, position, mode } = timeline;
  const values = /** @type {number[]} */ (
    lines.flatMap(({ y }) => y).filter((value) => value !== null)
  );
  const [right, bottom] = [surface.width - RIM.right, surface.height - RIM.bottom];
  context.font = font(12);
  context.fillStyle = colours.muted;
  context.textAlign = "center";
  context.textBaseline = "middle";
  if (!values.length || stops.length < 2) {
    context.fillText(
      stops.length ? tr("Nothing to plot here.") : tr("Recording…"),
      surface.width / 2,
      surface.height / 2,
    );
    return () => 0;
  }
  const logX = mode === "solve";
  const across = scale(
    [logX ? (stops[0] || stops[1]) * 0.7 : 0, stops[stops.length - 1]],
    [RIM.left, right],
    logX,
  );
  const highest = level ? 2.5 * level : Math.max(...values);
  const up = scale([log ? Math.min(...values, highest / 100) : 0, highest], [bottom, RIM.top], log);
  const [named] = across.marks; // the first tick says what they all count
  for (const x of across.marks) {
    const text = timeline.axis === "time" || x === named ? momentText(timeline, x) : numeral(x);
    context.fillText(
      text,
      Math.min(across.at(x), surface.width - context.measureText(text).width / 2),
      bottom + 13,
    );
  }
  context.textAlign = "right";
  for (const y of up.marks) context.fillText(numeral(y), RIM.left - 6, up.at(y));
  context.fillStyle = `${colours.ink}18`;
  for (const y of up.marks) context.fillRect(RIM.left, Math.round(up.at(y)), right - RIM.left, 1);

  context.save();
  context.beginPath();
  context.rect(RIM.left, RIM.top - 2, right - RIM.left + 2, bottom - RIM.top + 4);
  context.clip();
  for (const { x, y, colour, dash, faint } of lines) {
    context.beginPath();
    y.forEach(
      (value, k) =>
        value !== null &&
        context.lineTo(across.at(x[k]), Math.max(-1e4, Math.min(1e4, up.at(value)))),
    );
    context.setLineDash(dash ?? []);
    context.strokeStyle = colours[colour] + (faint ? "50" : "");
    context.lineWidth = x.length > 100 ? 1 : 2;
    context.stroke();
  }
  context.restore();
  context.fillStyle = colours.focus;
  if (position !== null)
    context.fillRect(across.at(stops[position]) - 1, RIM.top, 2, bottom - RIM.top);
  return across.at;
}

/** Pressing the plot scrubs. @param {Timeline} timeline @param {(timeline: Timeline) => Plot} plotOf @param {AbortSignal} signal */
export function convergencePlot(timeline, plotOf, signal) {
  const [title, note] = [el("h2"), el("p", { class: "quiet" })];
  /** @type {(value: number) => number} */
  let pixelOf = () => 0;
  const update = () => {
    const plot = plotOf(timeline);
    setText(title, plot.title);
    setText(note, plot.note);
    surface.canvas.ariaLabel = plot.title;
    surface.canvas.dataset.lines = `${plot.lines.length}`;
    if (surface.visible) pixelOf = paint(surface, timeline, plot);
  };
  const surface = new Surface({ "data-testid": "convergence", role: "img" }, update, signal);
  const scrub = (/** @type {PointerEvent} */ event) => {
    const [x] = surface.pixelOf(event);
    if (event.buttons) timeline.seek(timeline.stops.findLastIndex((stop) => pixelOf(stop) <= x));
  };
  surface.canvas.addEventListener("pointerdown", scrub);
  surface.canvas.addEventListener("pointermove", scrub);
  timeline.addEventListener("change", update);
  timeline.store.watch(["look"], update, signal);
  return el("section", { class: "plot" }, title, surface.canvas, note);
}
