// A Plotly figure that follows the experiment. Unlike a Streamlit chart it is never rebuilt, so it
// keeps its camera.

import { Feed } from "./connection.js";
import { el } from "./dom.js";

const OPTIONS = { displayModeBar: false, responsive: true, scrollZoom: true };
/** While a hand is at work, drawing may take one part in this many of the time. */
const PACE = 4;

/** @type {Promise<any> | undefined} */
let library;
/** One camera for every 3-D view in this tab. */
let camera = { eye: { x: 1.36, y: -1.36, z: 0.42 }, center: { x: 0, y: 0, z: -0.12 } };

/** Streamlit's copy, if one of its charts has already fetched it, and otherwise our own. */
function loadPlotly() {
  return (library ??= new Promise((resolve, reject) => {
    const loaded = () => /** @type {any} */ (window).Plotly;
    if (loaded()) return resolve(loaded());
    const src = new URL("../plotly.js", import.meta.url).href;
    const onload = () => resolve(loaded());
    const onerror = () => ((library = undefined), reject(new Error(src)));
    document.head.append(el("script", { src, onload, onerror }));
  }));
}

export function hasWebGL() {
  const context = document.createElement("canvas").getContext("webgl");
  context?.getExtension("WEBGL_lose_context")?.loseContext();
  return Boolean(context);
}

export class LiveFigure {
  /** @type {(figure: any) => any} changes a figure just before it is drawn */
  pose = (figure) => figure;
  /** @type {any} */ #figure = null;
  #drawing = false;
  #owed = false;
  #cost = 0;
  #frames = 0;

  /**
   * @param {import("./store.js").Store} store
   * @param {{ view: string, description: string, drawable?: boolean }} options
   * @param {(reply: Reply) => void} onReply
   * @param {AbortSignal} signal
   */
  constructor(store, { view, description, drawable = true }, onReply, signal) {
    this.signal = signal;
    this.element = el("div", {
      class: "figure",
      "data-testid": "figure",
      role: "figure",
      "aria-label": description,
    });
    const question = () => ({
      experiment: store.experiment,
      view,
      theme: document.documentElement.dataset.svmTheme,
    });
    const show = (/** @type {Reply} */ reply) => {
      this.#figure = drawable ? reply.figure : null;
      onReply(reply);
      void this.draw();
    };
    const feed = new Feed("figure", "figure", question, show, signal);
    let timer = 0;
    const refresh = () => ((timer = 0), feed.refresh());
    const soon = () => (timer ||= window.setTimeout(refresh, store.held ? PACE * this.#cost : 0));
    store.watch(["experiment", "look"], soon, signal);
    refresh();
    if (drawable) void loadPlotly();
    signal.addEventListener("abort", () => {
      this.#keepCamera();
      void library?.then((plotly) => plotly.purge(this.element));
    });
  }

  /** Plotly's events miss a turn that ends outside the figure, so ask the scene itself. */
  #keepCamera() {
    camera = /** @type {any} */ (this.element)._fullLayout?.scene?._scene?.getCamera() ?? camera;
  }

  async draw() {
    this.element.style.visibility = this.#figure ? "" : "hidden";
    this.#owed = true;
    if (this.#drawing || !this.#figure) return;
    this.#drawing = true;
    try {
      const plotly = await loadPlotly();
      await new Promise(requestAnimationFrame);
      this.#owed = false;
      if (this.signal.aborted || !this.#figure) return;
      const started = performance.now();
      const { data, layout } = this.pose(this.#figure);
      this.#keepCamera();
      const scene = layout.scene && { scene: { ...layout.scene, camera } };
      await plotly.react(this.element, data, { ...layout, ...scene, height: undefined }, OPTIONS);
      this.#cost = Math.min(250, performance.now() - started);
      this.element.dataset.frame = `${++this.#frames}`;
    } finally {
      this.#drawing = false;
    }
    if (this.#owed) void this.draw();
  }
}
