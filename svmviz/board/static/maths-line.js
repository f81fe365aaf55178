// A board that shows the reader's own line. Python moves the line; this says where the hand is.

import { Board } from "./board.js";
import { tr } from "./config.js";
import { el, toast } from "./dom.js";
import { nearest } from "./points.js";

const HANDLE_REACH = 14;

/** @typedef {{ w1: number, w2: number, b: number }} Line */
/** @typedef {{ line: Line | null, anchor: XY | null, drag: { handle: string, to: XY } | null }} Wish */

/** @type {Wish} */
const FRESH = { line: null, anchor: null, drag: null };
/** The line outlives its board, until other data is loaded. @type {WeakMap<object, { wish: Wish }>} */
const kept = new WeakMap();

/** @param {import("./store.js").Store} store */
function keptFor(store) {
  const known = kept.get(store);
  if (known) return known;
  const state = { wish: FRESH };
  store.watch(["experiment"], () => store.replaced && (state.wish = { ...FRESH }));
  kept.set(store, state);
  return state;
}

/** Handles lie over the canvas, where no crowd of points can hide them. @param {Board} board */
function showHandles(board) {
  const names = { shift: tr("move"), turn: tr("turn"), widen: tr("widen") };
  for (const [handle, name] of Object.entries(names)) {
    const knob = el("div", { class: "handle", hidden: "" }, el("span", {}, name));
    board.element.append(knob);
    board.onScene(({ reply, frame }) => {
      const place = reply.handles?.[handle];
      knob.hidden = !place;
      if (place) knob.style.translate = `${frame.px(place[0])}px ${frame.py(place[1])}px`;
    });
  }
}

export class OwnLine {
  /** Whether the optimum is drawn too. */ reveal = false;
  #state;
  /** @type {Wish} the last that Python accepted */ #accepted = FRESH;

  /** @param {import("./store.js").Store} store @param {AbortSignal} signal @param {{ kind?: string, request?: () => object }} [asks] another kind of request, and its further fields */
  constructor(store, signal, { kind = "line", request: more } = {}) {
    this.#state = keptFor(store);
    const request = () => ({ ...this.#state.wish, reveal: this.reveal, ...more?.() });
    this.board = new Board(store, { channel: "line", kind, request }, signal);
    this.board.grab = (pixel) => this.#grab(pixel);
    showHandles(this.board);
    const { feed } = this.board;
    const show = feed.onReply;
    feed.onReply = (reply, body) => this.#settle(reply, body) && show(reply, body);
  }

  /** @returns {Line | null} */
  get line() {
    return this.#state.wish.line;
  }

  /** @param {Line} line */
  set(line) {
    this.#want({ line, drag: null });
  }

  /** @param {number} factor */
  rescale(factor) {
    if (!this.line) return;
    const { w1, w2, b } = this.line;
    this.set({ w1: factor * w1, w2: factor * w2, b: factor * b });
  }

  /** @param {Partial<Wish>} change */
  #want(change) {
    this.#state.wish = { ...this.#state.wish, ...change };
    this.board.refresh();
  }

  /** Adopt the answer to the latest wish. @param {Reply} reply @param {Wish & { experiment: Experiment }} asked @returns {boolean} whether to show it */
  #settle({ line, handles, error }, asked) {
    const { wish } = this.#state;
    if (asked.experiment.source !== this.board.store.experiment.source) return false;
    if (asked.line !== wish.line || asked.drag !== wish.drag) return !error;
    if (error && (wish.drag || wish.line !== this.#accepted.line)) {
      toast(error);
      this.#want(this.#accepted);
      return false;
    }
    if (line) {
      const settled = wish.line && !wish.drag ? wish.line : line;
      this.#accepted = { line: settled, anchor: handles.shift ?? null, drag: null };
      this.#state.wish = this.#accepted;
    }
    return true;
  }

  /** @param {XY} pixel */
  #grab(pixel) {
    const { frame, reply } = this.board;
    const handles = /** @type {[string, XY][]} */ (Object.entries(reply.handles ?? {}));
    const pixelOf = (/** @type {number} */ k) =>
      /** @type {XY} */ ([frame.px(handles[k][1][0]), frame.py(handles[k][1][1])]);
    const held = nearest(handles.length, pixelOf, pixel, HANDLE_REACH);
    if (held < 0) return null;
    const [handle] = handles[held];
    return (/** @type {XY} */ to) =>
      this.#want({ drag: { handle, to: this.board.frame.place(to) } });
  }
}
