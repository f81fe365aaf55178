// The boundaries of several boards in one picture.

import { classSymbols } from "./classes.js";
import { theme, tr } from "./config.js";
import { el } from "./dom.js";
import { toPath } from "./paint.js";
import { Surface } from "./surface.js";
import { stamper } from "./symbols.js";
import { Frame } from "./view.js";

/** Each line is thinner than the one under it, so that equal boundaries all show. */
const WIDTHS = [6, 3, 1.25];

/** @param {Map<string, import("./board.js").Board>} boards by method @param {Record<string, string>} names @param {AbortSignal} signal */
export function overlay(boards, names, signal) {
  const [first] = boards.values();
  const title = tr("The three boundaries");
  let request = 0;
  const paint = () => {
    request = 0;
    if (!surface.visible) return;
    const context = surface.begin(theme.colours.paper);
    const { box, aspect } = first.frame;
    const frame = new Frame({ box, aspect }, surface.width, surface.height);
    context.save();
    context.beginPath();
    // The boundaries are closed just outside their boards, and those ends must stay hidden.
    const [left, top] = [frame.px(box.xmin) + 3, frame.py(box.ymax) + 3];
    context.rect(left, top, frame.px(box.xmax) - 3 - left, frame.py(box.ymin) - 3 - top);
    context.clip();
    const { x1, x2, classes } = first.store.experiment.points;
    const symbols = classSymbols(first.store.experiment);
    const stamp = stamper(surface, x1.length > 300 ? 1.5 : 2.5);
    context.globalAlpha = 0.45;
    x1.forEach((x, row) => stamp(frame.px(x), frame.py(x2[row]), symbols[classes[row]], 0));
    context.globalAlpha = 1;
    [...boards].forEach(([method, board], k) => {
      context.strokeStyle = theme.colours[method];
      context.lineWidth = WIDTHS[k];
      if (!board.stale) for (const paths of board.boundary) context.stroke(toPath(paths, frame));
    });
    context.restore();
  };
  const surface = new Surface(
    { "data-testid": "overlay", role: "img", "aria-label": title },
    paint,
    signal,
  );
  const repaint = () => (request ||= requestAnimationFrame(paint));
  for (const board of boards.values()) board.onScene(repaint);
  first.store.watch(["look"], repaint, signal);
  const keys = [...boards.keys()].map((method) =>
    el("span", { class: "key", style: `--key: var(--svm-${method})` }, names[method]),
  );
  return el(
    "section",
    { class: "plot" },
    el("h2", {}, title),
    surface.canvas,
    el("p", { class: "quiet" }, ...keys),
  );
}
