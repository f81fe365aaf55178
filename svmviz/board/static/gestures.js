// Mouse, pen and touch on a board, turned into uses of the chosen tool.

import { theme } from "./config.js";
import { REACH, TOOLS, zoom } from "./tools.js";

const FINGER_SLOP = 14;

/** With these, a finger on empty space scrolls the page. */
const TAPPED = ["place", "flip", "move", "select"];

export class Gestures {
  /** The row under a hovering pointer, or −1. */ hovered = -1;
  /** @type {XY | null} */ #cursor = null;
  /** @type {((pixel: XY) => void) | null} */ #follow = null;
  /** @type {(() => void) | null} what a finger does if it lifts without scrolling the page */ #tap =
    null;
  /** @type {Map<number, XY>} */ #pressed = new Map();

  /** @param {import("./board.js").Board} board @param {boolean} wheel zoom without Ctrl @param {AbortSignal} signal */
  constructor(board, wheel, signal) {
    this.board = board;
    const { canvas } = board.surface;
    const options = { signal, passive: false };
    canvas.addEventListener("pointerdown", (event) => this.#press(event), options);
    canvas.addEventListener("pointermove", (event) => this.#move(event), options);
    // Where it exists, this reports a hovering pointer up to a frame sooner.
    canvas.addEventListener(
      "pointerrawupdate",
      (event) => {
        const pointer = /** @type {PointerEvent} */ (event);
        if (board.foresight && !pointer.buttons && pointer.pointerType !== "touch")
          this.#hover(board.surface.pixelOf(pointer));
      },
      options,
    );
    canvas.addEventListener("pointerup", (event) => this.#release(event), options);
    canvas.addEventListener("pointercancel", (event) => this.#release(event), options);
    canvas.addEventListener("pointerleave", () => this.#hover(null), options);
    canvas.addEventListener("contextmenu", (event) => event.preventDefault(), options);
    // A finger scrolls the page, unless it has taken hold of something.
    canvas.addEventListener(
      "touchstart",
      (event) => {
        if (event.cancelable && (this.#follow || this.#pressed.size > 1)) event.preventDefault();
      },
      options,
    );
    canvas.addEventListener(
      "wheel",
      (event) => {
        if (!wheel && !event.ctrlKey && !event.metaKey) return;
        event.preventDefault();
        const pixels = event.deltaY * (event.deltaMode ? 30 : 1) * (event.ctrlKey ? 4 : 1);
        zoom(
          board,
          Math.exp(-Math.max(-120, Math.min(120, pixels)) / 600),
          board.surface.pixelOf(event),
        );
      },
      options,
    );
    signal.addEventListener("abort", () => this.#pressed.size && board.store.hold(false));
  }

  /** @param {PointerEvent} event */
  #press(event) {
    const { board } = this;
    const pixel = board.surface.pixelOf(event);
    board.surface.canvas.setPointerCapture(event.pointerId);
    this.#pressed.set(event.pointerId, pixel);
    this.#follow = this.#tap = null;
    board.store.hold(true);
    if (this.#pressed.size > 1) return;
    this.#follow = event.button ? null : board.grab(pixel);
    if (this.#follow) return;

    const touch = event.pointerType === "touch";
    const row = board.rowAt(pixel, touch ? FINGER_SLOP : undefined);
    const penEraser = event.button === 5;
    const tool = penEraser ? "erase" : event.button ? "pan" : board.store.tool;
    const use = () => TOOLS[tool](board, pixel, row);
    if (touch && row < 0 && TAPPED.includes(tool)) this.#tap = use;
    else this.#follow = use();
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const { board } = this;
    const pixel = board.surface.pixelOf(event);
    const before = this.#pressed.get(event.pointerId);
    if (event.pointerType !== "touch") this.#hover(pixel);
    if (!before) {
      if (board.store.tool === "probe") TOOLS.probe(board, pixel, -1);
    } else if (this.#pressed.size === 2) {
      const [, other] = /** @type {[number, XY]} */ (
        [...this.#pressed].find(([id]) => id !== event.pointerId)
      );
      const span = (/** @type {XY} */ [x, y]) => Math.hypot(x - other[0], y - other[1]) || 1;
      const middle = (/** @type {XY} */ [x, y]) =>
        /** @type {XY} */ ([(x + other[0]) / 2, (y + other[1]) / 2]);
      board.store.look(
        board.frame.moved(middle(before), middle(pixel), span(pixel) / span(before)),
      );
      this.#pressed.set(event.pointerId, pixel);
    } else if (this.#follow) {
      this.#pressed.set(event.pointerId, pixel);
      this.#follow(pixel);
    } else if (Math.hypot(pixel[0] - before[0], pixel[1] - before[1]) > FINGER_SLOP) {
      this.#tap = null;
    }
  }

  /** @param {PointerEvent} event */
  #release(event) {
    if (!this.#pressed.delete(event.pointerId)) return;
    if (event.type === "pointerup") this.#tap?.();
    this.#follow = this.#tap = null;
    this.board.store.hold(this.#pressed.size > 0);
  }

  /** @param {XY | null} pixel */
  #hover(pixel) {
    const { board } = this;
    const { tool } = board.store;
    const hovered = pixel && !this.#pressed.size ? board.rowAt(pixel) : -1;
    if (hovered !== this.hovered || tool in REACH) board.repaint();
    [this.hovered, this.#cursor] = [hovered, pixel];
    const drags = tool === "place" || tool === "move";
    const adds = tool === "place" && hovered < 0 && !this.#pressed.size;
    board.foresight?.expect(adds ? pixel : null);
    const grabs = tool === "pan" || (drags && (hovered >= 0 || this.#follow));
    const picks = tool !== "place" && TAPPED.includes(tool);
    const idle = picks ? (hovered >= 0 ? "pointer" : "default") : "crosshair";
    board.surface.canvas.style.cursor = grabs ? (this.#follow ? "grabbing" : "grab") : idle;
  }

  /** The reach of the brush or the eraser. @param {CanvasRenderingContext2D} context */
  paintCursor(context) {
    const reach = REACH[/** @type {keyof typeof REACH} */ (this.board.store.tool)];
    if (!this.#cursor || !reach) return;
    context.beginPath();
    context.arc(...this.#cursor, reach, 0, 2 * Math.PI);
    context.strokeStyle = theme.colours.muted;
    context.lineWidth = 1;
    context.stroke();
  }
}
