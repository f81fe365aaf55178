// One clock over the recordings of one or more methods.

import { Feed } from "./connection.js";

/** Steps a second; 0 starts slowly and speeds up, so that a run of any length takes seconds. */
export const SPEEDS = [0, 1, 4, 15, 60];

/** Fires "move" when the boards must show another moment, and "change" for anything else too. */
export class Timeline extends EventTarget {
  /** @type {"solve" | "stream"} */ mode = "solve";
  /** @type {"step" | "time"} */ axis = "step";
  /** @type {Map<string, Curves>} */ curves = new Map();
  /** @type {number[]} every value on the axis at which some method has a frame */ stops = [];
  /** @type {number | null} an index into `stops`; null shows the live optimum */ position = null;
  playing = false;
  speed = 0;
  /** @type {Map<string, Feed>} */ #feeds = new Map();
  #requested = false;
  #animation = 0;

  /** @param {import("./store.js").Store} store @param {string[]} methods @param {AbortSignal} signal */
  constructor(store, methods, signal) {
    super();
    this.store = store;
    this.methods = methods;
    this.signal = signal;
    store.watch(["experiment"], () => this.#forget(), signal);
    signal.addEventListener("abort", () => cancelAnimationFrame(this.#animation));
  }

  /** What a board adds to its request. @param {string} method */
  moment(method) {
    if (this.position === null) return {};
    const frames = this.curves.get(method)?.[this.axis] ?? [];
    const now = this.stops[this.position];
    const index = frames.findLastIndex((value) => value <= now);
    return { moment: { method, mode: this.mode, index: Math.max(0, index) } };
  }

  /** Fetch the recordings, unless that is already done or under way. */
  load() {
    if (this.#requested) return;
    this.#requested = true;
    for (const method of this.methods) {
      if (!this.#feeds.has(method)) {
        const question = () => ({ experiment: this.store.experiment, method, mode: this.mode });
        const receive = (/** @type {Reply} */ reply, /** @type {any} */ body) =>
          this.#receive(reply, body);
        this.#feeds.set(
          method,
          new Feed("curves", `curves ${method}`, question, receive, this.signal),
        );
      }
      this.#feeds.get(method)?.refresh();
    }
  }

  /** @param {Reply} reply @param {{ experiment: Experiment, method: string, mode: string }} request */
  #receive({ curves }, { experiment, method, mode }) {
    if (
      experiment !== this.store.experiment ||
      mode !== this.mode ||
      !this.methods.includes(method)
    )
      return;
    if (!curves) return this.leave();
    this.curves.set(method, curves);
    const now = this.position ? this.stops[this.position] : 0;
    this.#mergeStops();
    if (this.position === null) this.#tell("change");
    else this.#moveTo(this.stops.findLastIndex((value) => value <= now));
  }

  #mergeStops() {
    const values = [...this.curves.values()].flatMap((curves) => curves[this.axis]);
    this.stops = [...new Set(values)].sort((a, b) => a - b);
  }

  /** @param {{ methods?: string[], mode?: "solve" | "stream" }} choice */
  choose(choice) {
    const watching = this.position !== null;
    Object.assign(this, choice);
    this.#forget();
    if (watching) this.play();
  }

  /** @param {"step" | "time"} axis */
  measureBy(axis) {
    this.axis = axis;
    this.#mergeStops();
    if (this.position === null) this.#tell("change");
    else this.#moveTo(this.position);
  }

  #forget() {
    this.#requested = false;
    this.curves = new Map();
    this.stops = [];
    this.leave();
  }

  /** Back to the live optimum. */
  leave() {
    const watching = this.position !== null;
    cancelAnimationFrame(this.#animation);
    [this.position, this.playing] = [null, false];
    this.#tell(watching ? "move" : "change");
  }

  /** @param {number} position */
  seek(position) {
    cancelAnimationFrame(this.#animation);
    this.playing = false;
    this.load();
    this.#moveTo(position);
  }

  play() {
    const ended = this.position === null || this.position >= this.stops.length - 1;
    this.seek(ended ? 0 : (this.position ?? 0));
    this.playing = true;
    let [owed, before] = [0, performance.now()];
    const tick = () => {
      const now = performance.now();
      const position = this.position ?? 0;
      const last = this.stops.length - 1;
      if (position < last)
        owed +=
          (Math.min(100, now - before) / 1000) * (this.speed || Math.max(2.5, 0.5 * position));
      before = now;
      if (owed >= 1) this.#moveTo(position + Math.floor(owed));
      owed %= 1;
      if (this.position === last && this.curves.size === this.methods.length) this.seek(last);
      else this.#animation = requestAnimationFrame(tick);
    };
    this.#animation = requestAnimationFrame(tick);
    this.#tell("change");
  }

  /** @param {number} position */
  #moveTo(position) {
    this.position = Math.max(0, Math.min(this.stops.length - 1, position));
    this.#tell("move");
  }

  /** @param {"move" | "change"} type */
  #tell(type) {
    if (type === "move") this.dispatchEvent(new Event("move"));
    this.dispatchEvent(new Event("change"));
  }
}
