// A point's symbol with its rings, drawn once and then stamped.

import { config, theme } from "./config.js";

/** The bits of `Mark` in scene/parts.py. */
export const MARK = {
  support: 1,
  ceiling: 2,
  wrong: 4,
  blamed: 8,
  active: 16,
  unused: 32,
  held: 64,
};

/** @type {Map<string, OffscreenCanvas>} */
const stamps = new Map();

/** Symbols shrink as the board fills. @param {number} count @param {number} area in square pixels */
export function symbolRadius(count, area) {
  return (
    Math.round(2 * Math.max(1.5, Math.min(6, 0.075 * Math.sqrt(area / Math.max(count, 1)) + 1.1))) /
    2
  );
}

/** @param {number} classNumber @param {number} mark @param {number} radius in device pixels */
function drawStamp(classNumber, mark, radius) {
  const { colours } = theme;
  const size = 2 * Math.ceil(radius * (mark & MARK.active ? 3 : mark ? 2.4 : 1.5));
  const stamp = new OffscreenCanvas(size, size);
  const context = /** @type {OffscreenCanvasRenderingContext2D} */ (stamp.getContext("2d"));
  context.setTransform(radius, 0, 0, radius, size / 2, size / 2);
  if (mark & (MARK.support | MARK.blamed)) {
    context.arc(0, 0, 1.9, 0, 2 * Math.PI);
    context.fillStyle = `${colours.ink}38`;
    if (mark & MARK.ceiling) context.fill();
    context.strokeStyle = mark & MARK.blamed ? colours.wrong : colours.ink;
    context.lineWidth = mark & MARK.blamed ? 0.5 : 0.24;
    context.stroke();
  }
  if (mark & MARK.active) {
    context.beginPath();
    context.arc(0, 0, 2.6, 0, 2 * Math.PI);
    context.strokeStyle = colours.focus;
    context.lineWidth = 0.55;
    context.stroke();
  }
  if (mark & MARK.unused) context.globalAlpha = 0.2;
  if (mark & MARK.wrong) {
    context.strokeStyle = colours.wrong;
    context.lineWidth = 0.4;
    context.stroke(new Path2D("M-1.75 -1.75L1.75 1.75M-1.75 1.75L1.75 -1.75"));
  }
  const outline = new Path2D(config.symbols[classNumber]);
  context.strokeStyle = colours.paper;
  context.lineWidth = 0.4;
  context.stroke(outline);
  context.fillStyle = colours[`class${classNumber}`];
  if (mark & MARK.held) {
    context.strokeStyle = context.fillStyle;
    context.fillStyle = colours.paper;
  }
  context.fill(outline);
  if (mark & MARK.held) context.stroke(outline);
  return stamp;
}

/**
 * A function that stamps one symbol, centred on a CSS pixel.
 * @param {Pick<import("./surface.js").Surface, "context" | "density" | "width" | "height">} surface
 * @param {number} radius
 * @returns {(x: number, y: number, classNumber: number, mark: number) => void}
 */
export function stamper({ context, density, width, height }, radius) {
  /** @type {OffscreenCanvas[]} */
  const used = [];
  /** @param {number} classNumber @param {number} mark */
  const find = (classNumber, mark) => {
    const key = `${theme.colours.paper} ${classNumber} ${mark} ${radius * density}`;
    if (!stamps.has(key)) stamps.set(key, drawStamp(classNumber, mark, radius * density));
    return /** @type {OffscreenCanvas} */ (stamps.get(key));
  };
  return (x, y, classNumber, mark) => {
    if (x < -20 || y < -20 || x > width + 20 || y > height + 20) return;
    const stamp = (used[classNumber * 256 + mark] ??= find(classNumber, mark));
    // On whole device pixels a stamp is copied, which is sharper and quicker than resampling.
    const size = stamp.width / density;
    const [left, top] = [Math.round(x * density) / density, Math.round(y * density) / density];
    context.drawImage(stamp, left - size / 2, top - size / 2, size, size);
  };
}

/** @param {CanvasRenderingContext2D} context @param {number} x @param {number} y @param {number} radius */
export function focusRing(context, x, y, radius) {
  context.beginPath();
  context.arc(x, y, radius, 0, 2 * Math.PI);
  context.strokeStyle = theme.colours.focus;
  context.lineWidth = 2.5;
  context.stroke();
}
