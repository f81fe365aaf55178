// The experiment, its undo history and the reader's view of it. This is the only copy that counts.

import { fittedView } from "./view.js";

const MAX_UNDO_STEPS = 100;

/** @typedef {{ experiment: Experiment, view: View | null }} Step `view` is set if the step replaced it */
/** @typedef {"experiment" | "view" | "focus" | "tools" | "look" | "gesture"} Topic */

export class Store extends EventTarget {
  /** @type {Step[]} */ past = [];
  /** @type {Step[]} */ future = [];
  /** @type {number | null} the id of a point */ selected = null;
  /** @type {XY | null} */ probe = null;
  /** @type {object | null} edits with the same token make one undo step */ #gesture = null;
  /** Counts undo steps, so that a board knows when to keep a ghost of its boundary. */ step = 0;
  /** Whether the latest step brought other data altogether. */ replaced = true;
  /** Whether a hand is on the board or a slider. */ held = false;
  tool = "place";
  brush = 1;
  hidden = ["values"];

  /** @param {Experiment} experiment @param {View | null} [view] */
  constructor(experiment, view = null) {
    super();
    this.experiment = experiment;
    this.view = view ?? fittedView(experiment);
  }

  /** @param {Topic[]} topics @param {() => void} listener @param {AbortSignal} [signal] */
  watch(topics, listener, signal) {
    for (const topic of topics) this.addEventListener(topic, listener, { signal });
  }

  /** @param {Topic} topic */
  tell(topic) {
    this.dispatchEvent(new Event(topic));
  }

  /**
   * Replace some fields, as an undo step.
   * @param {Partial<Experiment>} fields
   * @param {{ gesture?: object, view?: View | null }} [options]
   */
  edit(fields, { gesture, view } = {}) {
    const before = this.experiment;
    if (Object.entries(fields).every(([name, value]) => before[name] === value)) return;
    const experiment = { ...before, ...fields };
    // A feature and a target have no common unit, so regression has a scale of its own.
    const rescaled = (experiment.task === "regression") !== (before.task === "regression");
    const refit = "source" in fields || rescaled || experiment.standardise !== before.standardise;
    if (!gesture || gesture !== this.#gesture) {
      this.past = [...this.past, { experiment: before, view: refit ? this.view : null }];
      this.past = this.past.slice(-MAX_UNDO_STEPS);
      this.future = [];
      this.step++;
    }
    this.#gesture = gesture ?? null;
    this.#show({ experiment, view: view ?? (refit ? fittedView(experiment) : null) });
  }

  /** Open a link or a saved file, as an undo step. @param {Snapshot} snapshot */
  restore({ experiment, view, hidden }) {
    this.edit(experiment, { view });
    this.choose({ hidden });
  }

  undo() {
    this.#travel(this.past, this.future);
  }

  redo() {
    this.#travel(this.future, this.past);
  }

  /** @param {Step[]} from @param {Step[]} to */
  #travel(from, to) {
    const step = from.pop();
    if (!step) return;
    to.push({ experiment: this.experiment, view: step.view && this.view });
    this.#gesture = null;
    this.step++;
    this.#show(step);
  }

  /** @param {Step} step */
  #show({ experiment, view }) {
    this.replaced = view !== null;
    this.experiment = experiment;
    this.view = view ?? this.view;
    if (this.replaced || this.selectedRow < 0) this.selected = null;
    this.tell("experiment");
  }

  get selectedRow() {
    return this.selected === null ? -1 : this.experiment.points.ids.indexOf(this.selected);
  }

  /** @param {View} view */
  look(view) {
    this.view = view;
    this.tell("view");
  }

  /** @param {number | null} selected @param {XY | null} [probe] */
  focus(selected, probe = null) {
    if (selected === this.selected && probe === this.probe) return;
    [this.selected, this.probe] = [selected, probe];
    this.tell("focus");
  }

  /** @param {{ tool?: string, brush?: number, hidden?: string[] }} choices */
  choose(choices) {
    Object.assign(this, choices);
    if (this.tool !== "probe") this.focus(this.selected);
    this.tell("tools");
  }

  /** @param {boolean} held */
  hold(held) {
    this.held = held;
    this.tell("gesture");
  }
}
