// The Playground: one large board with everything about it at its side.

import { Board } from "./board.js";
import { el } from "./dom.js";
import { lossPlot } from "./losses.js";
import { card, legend, notices, objective, result } from "./readouts.js";
import { sliders } from "./sliders.js";
import { toolbar } from "./toolbar.js";

/** @type {import("./main.js").Layout} */
export function playground(store, _, signal) {
  const root = el("div", { class: "svm playground" });
  const board = new Board(store, { channel: "board", wheel: true }, signal);
  const numbers = el(
    "div",
    { class: "numbers" },
    result(board),
    objective(board),
    lossPlot(board, signal),
    card(board),
  );
  board.onScene(({ stale }) => numbers.classList.toggle("stale", stale));
  root.append(
    el(
      "div",
      { class: "stage" },
      toolbar(board, root, signal),
      board.element,
      legend(board, signal),
    ),
    el("div", { class: "panel" }, sliders(store, signal), numbers, notices(board)),
  );
  return root;
}
