// A canvas that stays sharp at any size and pixel density.

import { el } from "./dom.js";

/** @param {HTMLCanvasElement} canvas */
export function opaqueContext(canvas) {
  return /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { alpha: false }));
}

/** Make a context's canvas a blank one of a surface's size. @param {CanvasRenderingContext2D} context @param {Surface} surface @param {string} paper */
export function wipe(context, { width, height, density }, paper) {
  const size = { width: Math.round(width * density), height: Math.round(height * density) };
  const { canvas } = context;
  if (canvas.width !== size.width || canvas.height !== size.height) Object.assign(canvas, size);
  context.setTransform(density, 0, 0, density, 0, 0);
  context.fillStyle = paper;
  context.fillRect(0, 0, width + 1, height + 1);
  context.lineJoin = "round";
  return context;
}

export class Surface {
  width = 0;
  height = 0;
  density = 1;

  /** @param {Record<string, any>} attributes @param {() => void} onResize @param {AbortSignal} signal */
  constructor(attributes, onResize, signal) {
    this.canvas = el("canvas", attributes);
    this.context = opaqueContext(this.canvas);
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
    this.density = devicePixelRatio;
    return wipe(this.context, this, paper);
  }

  /** Copy a canvas of the same size onto this one. @param {HTMLCanvasElement} sheet */
  overlay(sheet) {
    this.context.drawImage(sheet, 0, 0, sheet.width / this.density, sheet.height / this.density);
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
