// A canvas that stays sharp at any size and pixel density.

import { el } from "./dom.js";

export class Surface {
  width = 0;
  height = 0;
  density = 1;

  /** @param {Record<string, any>} attributes @param {() => void} onResize @param {AbortSignal} signal */
  constructor(attributes, onResize, signal) {
    this.canvas = el("canvas", attributes);
    this.context = /** @type {CanvasRenderingContext2D} */ (
      this.canvas.getContext("2d", { alpha: false })
    );
    const measure = () => {
      const { width, height } = this.canvas.getBoundingClientRect();
      if (width === this.width && height === this.height) return;
      [this.width, this.height] = [width, height];
      if (this.visible) onResize();
    };
    // The observer's first report waits for a frame, which a change of page can hold up.
    queueMicrotask(measure);
    const observer = new ResizeObserver(measure);
    observer.observe(this.canvas);
    signal.addEventListener("abort", () => observer.disconnect());
  }

  get visible() {
    return this.width >= 1 && this.height >= 1;
  }

  /** Wipe the canvas and return its context, in CSS pixels. @param {string} paper */
  begin(paper) {
    const { canvas, context } = this;
    this.density = devicePixelRatio;
    const [width, height] = [this.width, this.height].map((size) =>
      Math.round(size * this.density),
    );
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });
    context.setTransform(this.density, 0, 0, this.density, 0, 0);
    context.fillStyle = paper;
    context.fillRect(0, 0, this.width + 1, this.height + 1);
    context.lineJoin = "round";
    return context;
  }

  /** @param {{ clientX: number, clientY: number }} event @returns {XY} */
  pixelOf({ clientX, clientY }) {
    const { left, top } = this.canvas.getBoundingClientRect();
    return [clientX - left, clientY - top];
  }
}

/** @param {number} size @param {number} [weight] */
export function font(size, weight = 400) {
  return `${weight} ${size}px "Source Sans", system-ui, sans-serif`;
}
