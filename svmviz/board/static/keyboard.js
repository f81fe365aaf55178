// The board without a pointer: a cursor that the arrow keys move, and the list of keys.

import { brushClass, nextClass } from "./classes.js";
import { theme, tr } from "./config.js";
import { display } from "./display.js";
import { button, el } from "./dom.js";
import { filtered, moved } from "./points.js";
import { TOOLS, placeAt, zoom } from "./tools.js";
import { fittedView } from "./view.js";

const STRIDE = 12;
/** @type {Record<string, XY>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export function showShortcuts() {
  const keys = [
    ["← ↑ → ↓", tr("Move the cursor. At an edge this moves the view")],
    ["Enter", tr("Use the tool at the cursor")],
    ["N, Shift+N", tr("Select the next or the previous point")],
    ["Shift + ← ↑ → ↓", tr("Move the selected point")],
    ["F", tr("Change the selected point's class")],
    ["Delete", tr("Remove the selected point")],
    ["C", tr("Change the class of new points")],
    ["+, −, 0", tr("Zoom in, zoom out, fit the view")],
    ["Esc", tr("Clear the selection, or leave the presentation")],
    ["Ctrl+Z, Ctrl+Y", tr("Undo and redo")],
    ["?", tr("Show this list")],
  ];
  const title = tr("Keyboard shortcuts");
  const rows = keys.flatMap(([key, meaning]) => [
    el("dt", {}, el("kbd", {}, key)),
    el("dd", {}, meaning),
  ]);
  const dialog = el(
    "dialog",
    {
      class: "svm shortcuts",
      "aria-label": title,
      closedby: "any",
      onclose: () => dialog.remove(),
    },
    el("h2", {}, el("b", {}, title)),
    el("p", {}, tr("Reach the board with Tab, then:")),
    el("dl", {}, ...rows),
    button(tr("Close"), () => dialog.close()),
  );
  document.body.appendChild(dialog).showModal();
}

export class Keyboard {
  /** @type {XY | null} in pixels; there is none while a pointer is in use */ #cursor = null;
  /** @type {object} a run of nudges is one undo step */ #gesture = {};

  /** @param {import("./board.js").Board} board @param {AbortSignal} signal */
  constructor(board, signal) {
    this.board = board;
    const { canvas } = board.surface;
    canvas.addEventListener(
      "keydown",
      (event) => {
        if (event.ctrlKey || event.metaKey || event.altKey || !this.#press(event)) return;
        event.preventDefault();
        board.repaint();
      },
      { signal },
    );
    canvas.addEventListener("focus", () => board.store.held || this.#show(this.#middle), {
      signal,
    });
    for (const type of ["blur", "pointerdown"])
      canvas.addEventListener(type, () => this.#show(null), { signal });
  }

  /** @returns {XY} */
  get #middle() {
    return [this.board.frame.width / 2, this.board.frame.height / 2];
  }

  /** @param {XY | null} cursor */
  #show(cursor) {
    if (cursor || this.#cursor) this.board.repaint();
    this.#cursor = cursor;
  }

  /** @param {number} row @returns {XY} */
  #pixelOf(row) {
    const { frame, store } = this.board;
    return [frame.px(store.experiment.points.x1[row]), frame.py(store.experiment.points.x2[row])];
  }

  /** Put the cursor on a pixel, sliding the view if that is off the canvas. @param {XY} pixel */
  #go(pixel) {
    const { frame, store } = this.board;
    const [x, y] = [frame.width, frame.height].map((size, k) =>
      Math.max(STRIDE, Math.min(size - STRIDE, pixel[k])),
    );
    if (x !== pixel[0] || y !== pixel[1]) store.look(frame.moved(pixel, [x, y], 1));
    this.#cursor = [x, y];
    if (store.tool === "probe") TOOLS.probe(this.board, this.#cursor, -1);
  }

  /** @param {XY} direction @param {boolean} carrying */
  #arrow([dx, dy], carrying) {
    const { board } = this;
    const { store, frame } = board;
    const row = store.selectedRow;
    if (carrying && row < 0) return;
    const [x, y] = carrying ? this.#pixelOf(row) : (this.#cursor ?? this.#middle);
    const stride = carrying ? STRIDE / 2 : STRIDE;
    /** @type {XY} */
    const to = [x + stride * dx, y + stride * dy];
    if (carrying) {
      const [x1, x2] = placeAt(board, to);
      const { points } = store.experiment;
      store.edit(
        { points: moved(points, row, [dx ? x1 : points.x1[row], dy ? x2 : points.x2[row]]) },
        { gesture: this.#gesture },
      );
    } else if (store.tool === "pan") return store.look(frame.moved(to, [x, y], 1));
    this.#go(to);
  }

  /** @param {KeyboardEvent} event @returns {boolean} whether the key meant something */
  #press({ key, shiftKey }) {
    const { board } = this;
    const { store } = board;
    const { points } = store.experiment;
    const row = store.selectedRow;
    if (key in ARROWS) {
      // After a click in a presentation, the arrows still belong to the lesson.
      if (!this.#cursor && !shiftKey && display.presenting) return false;
      this.#arrow(ARROWS[key], shiftKey);
      return true;
    }
    if (key !== "Shift") this.#gesture = {};
    const use = () => {
      const pixel = (this.#cursor ??= this.#middle);
      TOOLS[store.tool](board, pixel, board.rowAt(pixel, 0));
    };
    const next = () => {
      const count = points.ids.length;
      if (!count) return;
      const chosen = (shiftKey ? Math.max(row, 0) + count - 1 : row + 1) % count;
      this.#go(this.#pixelOf(chosen));
      store.focus(points.ids[chosen], store.probe);
    };
    const remove = () =>
      row >= 0 && store.edit({ points: filtered(points, (other) => other !== row) });
    /** @type {Record<string, () => unknown>} */
    const actions = {
      enter: use,
      " ": use,
      n: next,
      f: () => TOOLS.flip(board, [0, 0], row),
      delete: remove,
      backspace: remove,
      c: () => store.choose({ brush: nextClass(store.experiment, brushClass(store)) }),
      "+": () => zoom(board, 1.4),
      "=": () => zoom(board, 1.4),
      "-": () => zoom(board, 1 / 1.4),
      0: () => store.look(fittedView(store.experiment)),
      escape: () => store.focus(null),
      "?": showShortcuts,
    };
    actions[key.toLowerCase()]?.();
    return key.toLowerCase() in actions;
  }

  /** @param {CanvasRenderingContext2D} context */
  paintCursor(context) {
    if (!this.#cursor) return;
    const [x, y] = this.#cursor;
    context.strokeStyle = theme.colours.focus;
    context.lineWidth = 2;
    context.stroke(new Path2D(`M${x - 14} ${y}h9m10 0h9M${x} ${y - 14}v9m0 10v9`));
  }
}
