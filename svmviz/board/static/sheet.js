// The points on a clear sheet of their own. An edit changes few, so only those are drawn again.

import { theme } from "./config.js";
import { stamper } from "./symbols.js";

/** With more changes than this, it is quicker to start on a clean sheet. */
const MOST_PATCHES = 80;
/** No stamp reaches further from its centre, in radii. */
const REACH = 3.5;

/** @typedef {{ x: number, y: number, symbol: number, mark: number }} Dot */

export class PointSheet {
  #context = /** @type {CanvasRenderingContext2D} */ (
    document.createElement("canvas").getContext("2d")
  );
  #look = "";
  /** @type {Dot[]} */ #dots = [];

  /** The old and new places of the dots that differ from last time. @param {Dot[]} dots */
  #changes(dots) {
    const changed = [];
    for (
      let row = 0;
      row < Math.max(dots.length, this.#dots.length) && changed.length <= MOST_PATCHES;
      row++
    ) {
      const old = this.#dots[row];
      const now = dots[row];
      const still = old?.x === now?.x && old?.y === now?.y;
      if (old && !still) changed.push(old);
      if (now && !(still && old.symbol === now.symbol && old.mark === now.mark)) changed.push(now);
    }
    return changed;
  }

  /** @param {import("./surface.js").Surface} surface @param {Dot[]} dots @param {number} radius */
  paint(surface, dots, radius) {
    const context = this.#context;
    const { canvas, density, width, height } = surface;
    const stamp = stamper({ context, density, width, height }, radius);
    const look = [canvas.width, canvas.height, density, radius, theme.colours.paper].join();
    const changed = look === this.#look ? this.#changes(dots) : null;
    if (look !== this.#look) {
      Object.assign(context.canvas, { width: canvas.width, height: canvas.height });
      context.setTransform(density, 0, 0, density, 0, 0);
    }
    [this.#look, this.#dots] = [look, dots];

    if (!changed || changed.length > Math.min(MOST_PATCHES, dots.length / 4)) {
      context.clearRect(0, 0, width + 1, height + 1);
      for (const { x, y, symbol, mark } of dots) stamp(x, y, symbol, mark);
    } else {
      const half = Math.ceil(REACH * radius * density) / density;
      for (const spot of changed) {
        const [left, top] = [spot.x, spot.y].map((at) => Math.round(at * density) / density - half);
        context.save();
        context.beginPath();
        context.rect(left, top, 2 * half, 2 * half);
        context.clip();
        context.clearRect(left, top, 2 * half, 2 * half);
        for (const { x, y, symbol, mark } of dots) {
          if (Math.abs(x - spot.x) < 2 * half && Math.abs(y - spot.y) < 2 * half)
            stamp(x, y, symbol, mark);
        }
        context.restore();
      }
    }
    surface.overlay(context.canvas);
  }
}
