// One board: it keeps a scene of the store's experiment coming, and says when to paint.

import { announcer } from "./announcer.js";
import { tr } from "./config.js";
import { Feed, line } from "./connection.js";
import { display } from "./display.js";
import { el, setText } from "./dom.js";
import { Gestures } from "./gestures.js";
import { Keyboard } from "./keyboard.js";
import { Picture } from "./picture.js";
import { nearest } from "./points.js";
import { Surface } from "./surface.js";
import { symbolRadius } from "./symbols.js";
import { Frame } from "./view.js";

/** A picture that has lagged the experiment for this long is shown as out of date. */
const STALE_MS = 200;
/** An edit is painted without its answer after this long, or at once if answers are slow. */
const ECHO_MS = 14;

/** Fires "scene" when a scene arrives, or when the one shown goes out of date. */
export class Board extends EventTarget {
  /** @type {Scene | null} */ scene = null;
  /** @type {Reply} */ reply = {};
  /** @type {Experiment | null} what `scene` was made from */ solved = null;
  /** @type {Scene | null} the scene before the last edit */ ghost = null;
  /** @type {(pixel: XY) => ((pixel: XY) => void) | null} a layout's own handles come before the tools */
  grab = () => null;
  /** @type {import("./foresight.js").Foresight | null} */ foresight = null;
  stale = false;
  #frames = 0;
  #step = -1;
  #staleTimer = 0;
  #paintRequest = 0;
  #echoTimer = 0;
  #picture = new Picture(this);

  /**
   * @param {import("./store.js").Store} store
   * @param {object} options
   * @param {string} options.channel
   * @param {string} [options.kind] of request; each kind's reply has a `scene`
   * @param {string} [options.title]
   * @param {() => object} [options.request] more fields for each request
   * @param {boolean} [options.wheel] whether the wheel zooms without Ctrl
   * @param {AbortSignal} signal
   */
  constructor(store, { channel, kind = "scene", title, request, wheel = false }, signal) {
    super();
    this.store = store;
    const attributes = {
      "data-testid": "board",
      tabindex: 0,
      role: "application",
      "aria-label": title ?? tr("Board"),
      "aria-description": tr("Press ? for the keys."),
    };
    this.surface = new Surface(attributes, () => (this.#paint(), this.feed.refresh()), signal);
    this.chip = el("div", { class: "chip", hidden: "" });
    this.element = el(
      "div",
      { class: "board" },
      this.surface.canvas,
      this.chip,
      announcer(this, title),
    );
    const question = () => ({
      experiment: store.experiment,
      window: { box: this.frame.box, width: this.frame.width, height: this.frame.height },
      focus: { selected: store.selected, probe: store.probe },
      ...request?.(),
    });
    this.feed = new Feed(kind, channel, question, (reply, body) => this.#show(reply, body), signal);
    this.gestures = new Gestures(this, wheel && !display.embedded, signal);
    this.keyboard = new Keyboard(this, signal);
    display.addEventListener("change", () => this.repaint(), { signal });

    store.watch(["experiment"], () => this.#edited(), signal);
    store.watch(["view", "focus"], () => this.refresh(), signal);
    store.watch(["tools", "look"], () => this.repaint(), signal);
    line.addEventListener("change", () => this.#announce(), { signal });
    this.#expectScene();
  }

  get frame() {
    return new Frame(
      this.store.view,
      Math.max(1, this.surface.width),
      Math.max(1, this.surface.height),
    );
  }

  /** How much larger than usual marks and text are. */
  get scale() {
    return display.presenting ? 1.5 : 1;
  }

  get radius() {
    const { width, height } = this.surface;
    return symbolRadius(this.store.experiment.points.ids.length, width * height) * this.scale;
  }

  get boundary() {
    const shapes = this.scene?.shapes ?? [];
    return shapes.filter(({ stroke }) => stroke?.layer === "boundary").map(({ paths }) => paths);
  }

  /** Whether the scene is a recorded frame and not the live answer. */
  get replaying() {
    return Boolean(this.scene?.caption);
  }

  /** Show a timeline's moment as it moves. @param {EventTarget} timeline */
  follow(timeline) {
    timeline.addEventListener("move", () => {
      this.ghost = null;
      this.#expectScene();
      if (this.surface.visible) this.feed.refresh();
    });
  }

  /** The row of the point under a pixel, or −1. @param {XY} pixel @param {number} [slop] */
  rowAt(pixel, slop = 5) {
    const { frame, store } = this;
    const { x1, x2 } = store.experiment.points;
    return nearest(
      x1.length,
      (row) => [frame.px(x1[row]), frame.py(x2[row])],
      pixel,
      this.radius + slop,
    );
  }

  /** Ask for the scene again. */
  refresh() {
    if (this.surface.visible) this.feed.refresh();
    // A scene that is about to arrive is worth waiting for: one frame then shows point and answer.
    if (!this.feed.quick) this.repaint();
    else this.#echoTimer ||= window.setTimeout(() => this.repaint(), ECHO_MS);
  }

  repaint() {
    this.#paintRequest ||= requestAnimationFrame(() => this.#paint());
  }

  /** @param {(board: Board) => void} listener */
  onScene(listener) {
    this.addEventListener("scene", () => listener(this));
  }

  #edited() {
    const { step, replaced } = this.store;
    if (step !== this.#step && !this.stale)
      this.ghost = this.boundary.length && !this.replaying ? this.scene : null;
    if (replaced) [this.ghost, this.solved] = [null, null];
    this.#step = step;
    const foreseen = this.foresight?.take();
    if (foreseen) return this.#show(foreseen, this.store);
    this.#expectScene();
    this.refresh();
  }

  #expectScene() {
    this.#staleTimer ||= window.setTimeout(() => {
      this.stale = true;
      this.surface.canvas.dataset.status = "solving";
      this.#announce();
      this.repaint();
    }, STALE_MS);
  }

  /** @param {Reply} reply @param {{ experiment: Experiment }} request */
  #show(reply, { experiment }) {
    const current = experiment === this.store.experiment;
    // The answer to other data altogether is of no use, even for a moment.
    if (!current && experiment.source !== this.store.experiment.source) return;
    clearTimeout(this.#staleTimer);
    this.#staleTimer = 0;
    if (!current) this.#expectScene();
    Object.assign(this, { reply, scene: reply.scene ?? null, solved: experiment, stale: false });
    this.#paint();

    const { dataset } = this.surface.canvas;
    const { xmin, xmax, ymin, ymax } = this.frame.box;
    dataset.view = `${xmin} ${xmax} ${ymin} ${ymax}`;
    dataset.status = this.scene?.status ?? "error";
    dataset.points = `${experiment.points.ids.length}`;
    dataset.support = `${this.scene?.support ?? 0}`;
    if (this.scene?.objective) dataset.objective = `${this.scene.objective.value}`;
    else delete dataset.objective;
    dataset.frame = `${++this.#frames}`;
    this.#announce();
  }

  /** The status in words, and its tone. @returns {[string, string]} */
  get status() {
    if (!line.online) return [tr("Reconnecting… Your points are safe."), "warning"];
    if (this.stale) return [tr("Solving…"), "busy"];
    return this.scene
      ? [this.scene.status_text, this.scene.tone]
      : [this.reply.error ?? "", "warning"];
  }

  #announce() {
    const [text, tone] = this.status;
    this.chip.hidden = !text || (line.online && !this.stale && Boolean(this.scene?.objective));
    this.chip.dataset.tone = tone;
    setText(this.chip, text);
    this.dispatchEvent(new Event("scene"));
  }

  #paint() {
    cancelAnimationFrame(this.#paintRequest);
    clearTimeout(this.#echoTimer);
    this.#paintRequest = this.#echoTimer = 0;
    if (!this.surface.visible) return;
    const context = this.#picture.paint();
    this.gestures.paintCursor(context);
    this.keyboard.paintCursor(context);
  }
}
