// The Solvers page: three boards on one store and one timeline.

import { Board } from "./board.js";
import { Comparison, feedSmo } from "./comparison.js";
import { config, tr } from "./config.js";
import { convergencePlot, distancePlot, objectivesPlot } from "./convergence.js";
import { button, el, select } from "./dom.js";
import { overlay } from "./overlay.js";
import { caption, player } from "./player.js";
import { card, legend, notices, statusBadge } from "./readouts.js";
import { sliders } from "./sliders.js";
import { Timeline } from "./timeline.js";
import { toolbar } from "./toolbar.js";

const QUIET_MS = 400;

/** Record the runs once their plots are in sight and the hand is still. @param {Timeline} timeline @param {HTMLElement} plots @param {AbortSignal} signal */
function loadWhenSeen(timeline, plots, signal) {
  let [seen, timer] = [false, 0];
  const consider = () => {
    clearTimeout(timer);
    if (seen && !timeline.store.held) timer = window.setTimeout(() => timeline.load(), QUIET_MS);
  };
  const observer = new IntersectionObserver(
    ([entry]) => ((seen = entry.isIntersecting), consider()),
    { threshold: 0.15 },
  );
  observer.observe(plots);
  timeline.store.watch(["experiment", "gesture"], consider, signal);
  signal.addEventListener("abort", () => observer.disconnect());
}

/** @param {Timeline} timeline */
function controls(timeline) {
  const axis = select(
    tr("Timeline by"),
    { step: tr("By step"), time: tr("By measured time") },
    (name) => timeline.measureBy(name === "time" ? name : "step"),
  );
  const stream = button(
    tr("Stream in points"),
    () => {
      timeline.choose({ mode: timeline.mode === "solve" ? "stream" : "solve" });
      timeline.play();
    },
    { "aria-pressed": "false" },
  );
  timeline.addEventListener("change", () => (stream.ariaPressed = `${timeline.mode === "stream"}`));
  return player(timeline, stream, axis);
}

/** @type {import("./main.js").Layout} */
export function solvers(store, { columns }, signal) {
  const root = el("div", { class: "svm solvers" });
  const subtitles = {
    primal: tr("finds w and b"),
    dual: tr("finds one α per point"),
    sgd: tr("descends the hinge loss"),
  };
  const timeline = new Timeline(store, Object.keys(subtitles), signal);
  const comparison = new Comparison(store, [...timeline.methods, "smo"], columns, signal);
  feedSmo(comparison, signal);

  /** @type {Map<string, Board>} */
  const boards = new Map();
  const sections = Object.entries(subtitles).map(([method, subtitle]) => {
    const request = () => ({ method, compare: true, ...timeline.moment(method) });
    const board = new Board(
      store,
      { channel: method, title: config.methods[method], request },
      signal,
    );
    boards.set(method, board);
    board.follow(timeline);
    board.onScene(({ stale, reply, solved }) => {
      if (timeline.position !== null || board.replaying) return;
      if (stale || !solved) comparison.awaiting(method);
      else comparison.show(method, reply, solved);
    });
    const name = el(
      "b",
      { class: "key", style: `--key: var(--svm-${method})` },
      config.methods[method],
    );
    return el(
      "section",
      {},
      el("h2", {}, el("span", {}, name, ` ${subtitle}`), statusBadge(board)),
      board.element,
      caption(board),
    );
  });
  const [primal, dual, sgd] = boards.values();
  const plots = el(
    "div",
    { class: "three plots" },
    overlay(boards, config.methods, signal),
    convergencePlot(timeline, distancePlot, signal),
    convergencePlot(timeline, objectivesPlot, signal),
  );
  loadWhenSeen(timeline, plots, signal);
  timeline.addEventListener("change", () =>
    root.classList.toggle("watching", timeline.position !== null),
  );

  root.append(
    toolbar(primal, root, signal),
    el("div", { class: "three" }, ...sections),
    controls(timeline),
    el(
      "div",
      { class: "answers" },
      legend(dual, signal),
      sliders(store, signal),
      notices(dual, sgd),
      comparison.element,
      card(dual),
    ),
    plots,
  );
  return root;
}
