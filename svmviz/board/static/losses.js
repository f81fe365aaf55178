// Every point on its loss curve. Pressing one selects it.

import { classSymbols } from "./classes.js";
import { numeral, theme } from "./config.js";
import { el, setText } from "./dom.js";
import { nearest } from "./points.js";
import { Surface, font } from "./surface.js";
import { focusRing, stamper } from "./symbols.js";
import { ticks } from "./view.js";

const RIM = { side: 10, top: 10, bottom: 24 };

/**
 * @param {import("./board.js").Board} board @param {AbortSignal} signal
 * @param {"losses" | "multipliers"} [which]
 */
export function lossPlot(board, signal, which = "losses") {
  const { store } = board;
  const title = el("h2");
  const surface = new Surface({ "data-testid": which, role: "img" }, paint, signal);
  const section = el("section", { class: "losses", hidden: "" }, title, surface.canvas);
  /** @type {(row: number) => XY} */
  let pixelOf = () => [NaN, NaN];

  function paint() {
    const plot = board.scene?.[which];
    section.hidden = !plot;
    if (!plot) return;
    setText(title, plot.title);
    surface.canvas.ariaLabel = plot.title;
    if (!surface.visible || !board.solved) return;
    const { width, height } = surface;
    const { colours } = theme;
    const context = surface.begin(colours.paper);
    const [left, right] = [plot.curve[0][0], plot.curve[plot.curve.length - 1][0]];
    const highest = Math.max(...plot.curve.map(([, loss]) => loss), ...plot.loss);
    const lowest = Math.min(0, ...plot.loss);
    const px = (/** @type {number} */ x) =>
      RIM.side + ((x - left) / (right - left)) * (width - 2 * RIM.side);
    const py = (/** @type {number} */ loss) =>
      height -
      RIM.bottom -
      ((loss - lowest) / (highest - lowest)) * (height - RIM.top - RIM.bottom);
    pixelOf = (row) => [px(plot.x[row] ?? NaN), py(plot.loss[row])];

    context.font = font(board.scale > 1 ? 15 : 12);
    context.textAlign = "center";
    for (const x of ticks(left, right, (right - left) / 6)) {
      context.fillStyle = colours.rule;
      context.fillRect(
        Math.round(px(x)),
        RIM.top,
        x === 0 || plot.curve.some(([corner]) => corner === x && x !== left && x !== right) ? 1 : 0,
        py(0) - RIM.top,
      );
      context.fillStyle = colours.muted;
      if (px(x) < width - 55) context.fillText(numeral(x), px(x), height - 4);
    }
    context.textAlign = "right";
    context.fillText(plot.axis, width - 1, height - 4);
    context.fillText(numeral(highest), width - 1, py(highest) + 4);
    context.fillStyle = colours.rule;
    context.fillRect(0, Math.round(py(0)), width, 1);
    context.beginPath();
    for (const [x, loss] of plot.curve) context.lineTo(px(x), py(loss));
    context.strokeStyle = colours.ink;
    context.lineWidth = 1.5;
    context.stroke();

    const { ids, classes } = board.solved.points;
    const symbols = classSymbols(board.solved);
    const stamp = stamper(surface, 3.5 * board.scale);
    // Thousands of points share a few hundred pixels, and only the last on each one shows.
    const onTop = new Map(
      plot.x.map((x, row) => [
        x === null ? NaN : Math.round(px(x)) + 4096 * Math.round(py(plot.loss[row])),
        row,
      ]),
    );
    onTop.delete(NaN);
    for (const row of onTop.values()) stamp(...pixelOf(row), symbols[classes[row]], 0);
    const chosen = ids.indexOf(store.selected ?? -1);
    if (chosen >= 0) focusRing(context, ...pixelOf(chosen), 8);
  }

  surface.canvas.addEventListener("pointerdown", (event) => {
    const ids = board.solved?.points.ids ?? [];
    store.focus(ids[nearest(ids.length, pixelOf, surface.pixelOf(event), 20)] ?? null);
  });
  board.onScene(paint);
  store.watch(["look"], paint, signal);
  return section;
}
