// The lessons page: one step at a time, and the ways to move between steps.

import { tr } from "./config.js";
import { ask } from "./connection.js";
import { display } from "./display.js";
import { button, el, select, toast } from "./dom.js";
import { showShortcuts } from "./keyboard.js";
import { companion, controls } from "./lessons-controls.js";
import { course, keyOf, places } from "./lessons-course.js";
import { guide, pageAddress } from "./lessons-guide.js";
import { referenceSheet, stepLink } from "./lessons-outline.js";
import { Stage, Work } from "./lessons-stage.js";
import { caption } from "./player.js";
import { legend, showStats } from "./readouts.js";
import { presentButton, undoKeys } from "./toolbar.js";

/** @typedef {import("./lessons-course.js").Entry} Entry */
/** @typedef {import("./lessons-course.js").Place} Place */
/** @typedef {import("./store.js").Store} Store */

/** A presenter's remote sends the page keys. @type {Record<string, number>} */
const TURNS = { ArrowRight: 1, PageDown: 1, ArrowLeft: -1, PageUp: -1 };

/** @type {Map<string, Work>} */
const works = new Map();

/** @param {Stage} stage @param {Store} tab @param {() => void} restart */
function stepActions({ store }, tab, restart) {
  const carryOver = () => {
    tab.restore({ experiment: store.experiment, view: store.view, hidden: ["values"] });
    location.assign(pageAddress("."));
  };
  return [
    button(tr("Start again"), restart, { "data-action": "restart" }),
    button(tr("Open in the Playground"), carryOver, {
      class: "carry",
      title: tr("Undo there brings your own experiment back."),
    }),
  ];
}

/** Name the step's point, and hand it to a keyboard that comes to the board. @param {Stage} stage */
function tagPoint({ board, store, step, signal }) {
  const tag = board.element.appendChild(el("b", { class: "tag", hidden: "" }, "A"));
  const follow = () => {
    const { ids, x1, x2 } = store.experiment.points;
    const [row, { frame }] = [ids.indexOf(step.point), board];
    tag.hidden = row < 0;
    tag.style.translate = `${frame.px(x1[row])}px ${frame.py(x2[row]) - 2 * board.radius}px`;
  };
  board.onScene(follow);
  store.watch(["experiment", "view"], follow, signal);
  board.surface.canvas.addEventListener("focus", () => {
    if (!store.held && store.selected === null) store.focus(step.point, store.probe);
  });
}

/** @param {Stage} stage */
function stageView(stage) {
  const { board, signal } = stage;
  const stats = el("dl", { class: "stats", "data-testid": "measures" });
  const tick = el("div", { class: "tick", hidden: "" }, tr("Goal met"));
  board.onScene(({ reply, stale }) => {
    if (reply.stats) showStats(stats, reply.stats);
    stats.classList.toggle("stale", stale);
    tick.hidden = !reply.met;
  });
  board.element.append(tick);
  // Beside the rows of the matrix A, points go by their numbers.
  if (stage.step.point !== null && !stage.step.controls.includes("rows")) tagPoint(stage);
  undoKeys(stage.store, signal);
  return el(
    "div",
    { class: "stage" },
    stats,
    el("div", { class: "pictures" }, board.element, companion(stage)),
    legend(board, signal),
    stage.timeline && caption(board),
    controls(stage),
  );
}

/** The lesson's name and its steps. @param {Entry[]} outline @param {Place} place @param {AbortSignal} signal */
function header(outline, { lesson, part }, signal) {
  const entry = outline.find(({ name }) => name === lesson) ?? outline[0];
  const titles = outline.map(({ name, title, sheets }, k) => [
    name,
    sheets ? title : `${k + 1}. ${title}`,
  ]);
  const chooser = select(tr("Lesson"), Object.fromEntries(titles), (name) =>
    course.go({ lesson: name, part: 1 }),
  );
  chooser.value = lesson;
  chooser.dataset.action = "lesson";
  const links = places([entry]).map((place, k) => {
    const title = entry.parts[k];
    const link = stepLink(
      () => place,
      {
        title,
        "aria-label": entry.sheets ? title : `${k + 1}. ${title}`,
        "data-action": `part${k}`,
      },
      entry.sheets ? title : `${k + 1}`,
    );
    const mark = () => link.classList.toggle("done", course.isDone(place));
    course.addEventListener("change", mark, { signal });
    mark();
    link.ariaCurrent = place.part === part ? "step" : null;
    return link;
  });
  const title = tr("Fill the screen. The arrow keys then move through the steps.");
  const presenting = presentButton(
    (toggle) => button(tr("Present"), toggle, { title, class: "wide-only" }),
    signal,
  );
  return el(
    "header",
    { class: "toolbar" },
    chooser,
    el("nav", { "aria-label": tr("Steps") }, ...links),
    el("span", { class: "spacer" }),
    !entry.sheets && button(tr("Keys"), showShortcuts, { class: "wide-only" }),
    presenting,
  );
}

/** @param {(by: number) => void} turn @param {AbortSignal} signal */
function presenterKeys(turn, signal) {
  const press = (/** @type {KeyboardEvent} */ event) => {
    const modified = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
    const target = /** @type {Element} */ (event.target);
    // A slider keeps the arrows only if the keyboard brought the focus there.
    const busy = event.key.startsWith("Arrow") && target.matches("input:not(.by-hand), select");
    if (!display.presenting || event.defaultPrevented || modified || busy) return;
    if (!(event.key in TURNS) || target.closest("dialog")) return;
    event.preventDefault();
    turn(TURNS[event.key]);
  };
  const handled = (/** @type {Event} */ { target, type }) => {
    if (target instanceof HTMLInputElement && target.type === "range")
      target.classList.toggle("by-hand", type === "pointerdown");
  };
  document.addEventListener("keydown", press, { signal });
  for (const type of ["pointerdown", "focusout"])
    document.addEventListener(type, handled, { signal });
}

/** @type {import("./main.js").Layout} */
export function lessons(tab, data, signal) {
  const outline = /** @type {Entry[]} */ (data.outline);
  const all = places(outline);
  const root = el("div", { class: "svm lesson" });
  let shown = new AbortController();
  const neighbour = (/** @type {number} */ by) =>
    all[all.findIndex((place) => course.place && keyOf(place) === keyOf(course.place)) + by];
  const turn = (/** @type {number} */ by) => neighbour(by) && course.go(neighbour(by));

  /** @param {Place} place @param {AbortSignal} life @param {...HTMLElement} actions */
  function footer(place, life, ...actions) {
    const back = button(tr("Back"), () => turn(-1), { "data-action": "back" });
    const onward = neighbour(1)?.lesson === place.lesson ? tr("Next") : tr("Next lesson");
    const next = button(onward, () => turn(1), { "data-action": "next" });
    [back.disabled, next.hidden] = [!neighbour(-1), !neighbour(1)];
    const invite = () => next.classList.toggle("primary", course.isDone(place));
    course.addEventListener("change", invite, { signal: life });
    invite();
    return el(
      "footer",
      { class: "toolbar" },
      ...actions,
      el("span", { class: "spacer" }),
      back,
      next,
    );
  }

  /** @param {Place} place @param {Entry} entry @param {Reply} step @param {AbortSignal} life */
  function stepParts(place, entry, step, life) {
    if (entry.sheets) return [referenceSheet(entry.sheets[place.part - 1]), footer(place, life)];
    if (step.error) return [el("p", { class: "notice" }, step.error), footer(place, life)];
    const work = works.get(keyOf(place)) ?? new Work(step);
    works.set(keyOf(place), work);
    const stage = new Stage(place, step, work, life);
    const restart = () => (works.delete(keyOf(place)), void show());
    const actions = stepActions(stage, tab, restart);
    return [
      guide(stage, place, Boolean(entry.quiz)),
      stageView(stage),
      footer(place, life, ...actions),
    ];
  }

  async function show() {
    const { place } = course;
    const entry = outline.find(({ name }) => name === place?.lesson);
    if (!place || !entry) return;
    const step = entry.sheets ? {} : await ask("step", place);
    if (signal.aborted || place !== course.place) return;
    shown.abort();
    shown = new AbortController();
    const action = /** @type {HTMLElement | null} */ (root.querySelector(":focus"))?.dataset.action;
    root.replaceChildren(
      header(outline, place, shown.signal),
      ...stepParts(place, entry, step, shown.signal),
    );
    root.dataset.step = keyOf(place);
    course.showAddress();
    if (action)
      /** @type {HTMLElement | null} */ (root.querySelector(`[data-action=${action}]`))?.focus({
        preventScroll: true,
      });
    if (root.getBoundingClientRect().top < 0) root.scrollIntoView();
  }

  course.addEventListener("move", show, { signal });
  signal.addEventListener("abort", () => shown.abort());
  presenterKeys(turn, signal);
  if (!course.enter(outline)) toast(tr("The course has no such step, so it opens at its start."));
  return root;
}
