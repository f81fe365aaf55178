// One step's board. It has a store of its own, so the reader's experiment is never touched.

import { Board } from "./board.js";
import { OwnLine } from "./maths-line.js";
import { Store } from "./store.js";
import { Timeline } from "./timeline.js";
import { TOOLS } from "./tools.js";

const POINT_TOOLS = ["move", "place", "erase", "flip"];

// A press that misses a point adds nothing.
TOOLS.move = (board, start, row) => (row < 0 ? () => {} : TOOLS.place(board, start, row));
// Unlike the Playground's probe it waits for a press, so a passing mouse meets no goal.
TOOLS.pin = TOOLS.probe;
TOOLS.select = ({ store }, _, row) => {
  store.focus(store.experiment.points.ids[row] ?? null);
  return () => {};
};

class StepStore extends Store {
  /** Whether the step is about these very points, which the keyboard must then leave alone. */
  fixed = false;

  /** @param {Partial<Experiment>} fields @param {{ gesture?: object, view?: View | null }} [options] */
  edit(fields, options) {
    if (!this.fixed || !fields.points || fields.source) super.edit(fields, options);
  }
}

/** What the learner has done in one step. It outlives the page's elements, as on a change of language. */
export class Work {
  /** @type {number | null} the prediction, counted from 1 */ guess = null;
  met = false;
  hinted = false;
  /** @type {Record<string, string>} the latest one, by language */ explanations = {};
  /** @type {Record<string, string> | null} */ blocks = null;
  /** @type {number | null} */ frame = null;

  /** @param {Reply} step */
  constructor({ opening, view, hide, controls }) {
    const store = (this.store = new StepStore(opening.experiment, view));
    const tools = [...POINT_TOOLS, "probe"];
    const first = controls.find((/** @type {string} */ name) => tools.includes(name));
    store.tool = first === "probe" ? "pin" : (first ?? "select");
    store.fixed = !POINT_TOOLS.some((tool) => controls.includes(tool));
    store.hidden = hide;
    store.focus(opening.focus.selected, opening.focus.probe);
    [this.blocks, this.frame] = [opening.blocks, opening.frame];
  }
}

export class Stage {
  /** @type {OwnLine | null} */ own = null;
  /** @type {Timeline | null} */ timeline = null;

  /** @param {import("./lessons-course.js").Place} place @param {Reply} step @param {Work} work @param {AbortSignal} signal */
  constructor(place, step, work, signal) {
    this.step = step;
    this.work = work;
    this.signal = signal;
    this.store = work.store;
    /** The line is the learner's to move only where that is the task. */
    this.movesLine = this.store.tool === "select" && !step.controls.includes("rescale");
    const request = () => ({ ...place, blocks: work.blocks, ...this.#moment() });
    if (step.board === "line") {
      const own = (this.own = new OwnLine(this.store, signal, { kind: "attempt", request }));
      this.board = own.board;
      if (!own.line) own.set(step.opening.line);
      if (!this.movesLine) own.board.grab = () => null;
      own.board.element.classList.toggle("fixed-line", !this.movesLine);
    } else
      this.board = new Board(this.store, { channel: "lesson", kind: "attempt", request }, signal);
    if (step.replay) this.#replay(step.replay);
  }

  /** @returns {object} */
  #moment() {
    return this.timeline?.moment(this.timeline.methods[0]) ?? {};
  }

  /** @param {[string, "solve" | "stream"]} replay */
  #replay([method, mode]) {
    const timeline = (this.timeline = new Timeline(this.store, [method], this.signal));
    timeline.mode = mode;
    this.board.follow(timeline);
    this.#seek(this.work.frame);
    timeline.addEventListener("move", () => (this.work.frame = timeline.position));
  }

  /** Go to a frame, as soon as the recording is here. @param {number | null} frame */
  #seek(frame) {
    const { timeline } = this;
    if (!timeline || frame === null) return;
    timeline.seek(frame);
    if (!timeline.stops.length)
      timeline.addEventListener("move", () => timeline.seek(frame), { once: true });
  }

  /** Do the step's known action. */
  solve() {
    const { experiment, focus, line, blocks, frame } = this.step.solved;
    const { store } = this;
    const reframes = experiment.standardise !== store.experiment.standardise;
    store.edit(experiment, { view: reframes ? null : store.view });
    store.focus(focus.selected, focus.probe);
    this.work.blocks = blocks;
    if (line) this.own?.set(line);
    this.#seek(frame);
    this.board.refresh();
  }
}
