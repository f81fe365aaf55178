// The maths page: a small board beside the formulas, or beside the controls of your own line.

import { Board } from "./board.js";
import { tr } from "./config.js";
import { ask } from "./connection.js";
import { button, el } from "./dom.js";
import { OwnLine } from "./maths-line.js";
import { lineControls, lineNumbers } from "./maths-line-panel.js";
import { card, legend, notices } from "./readouts.js";
import { sliders } from "./sliders.js";
import { toolbar } from "./toolbar.js";

/** @param {Board} board @param {HTMLElement} root @param {AbortSignal} signal @param {{ kernel?: string, tool?: string }} [options] a kernel that stands in for the experiment's, and the page's own tool */
export function smallBoard(board, root, signal, { kernel, tool = "flip" } = {}) {
  return el(
    "div",
    { class: "small-board" },
    toolbar(board, root, signal, ["place", "erase", tool]),
    board.element,
    sliders(board.store, signal, kernel),
    legend(board, signal), // it can grow by a line, which must not move a slider under the hand
    notices(board),
    card(board),
  );
}

/** @type {import("./main.js").Layout} */
export function maths(store, { logistic, tool }, signal) {
  const root = el("div", { class: "svm maths" });
  const request = () => ({ logistic });
  const board = new Board(store, { channel: "board", kind: "maths", request }, signal);
  root.append(smallBoard(board, root, signal, { tool }));
  // The page's tables are plain HTML, and a row that belongs to a point selects it.
  const select = (/** @type {Event} */ { target }) => {
    const point = /** @type {Element} */ (target).closest("[data-point]");
    if (point) store.focus(Number(point.getAttribute("data-point")));
  };
  document.addEventListener("click", select, { signal });
  return root;
}

/** @type {import("./main.js").Layout} */
export function ownLine(store, { worked }, signal) {
  const root = el("div", { class: "svm maths own-line" });
  const own = new OwnLine(store, signal);
  const loadWorked = async () => {
    const { fields } = await ask("preset", { source: { data: "worked" } });
    if (fields) store.edit({ ...fields, ...worked });
  };
  root.append(
    smallBoard(own.board, root, signal, { kernel: "linear" }),
    el(
      "div",
      { class: "line-panel" },
      el("p", {}, tr("Drag the purple handles, or type w and b. Can you match the optimum?")),
      lineControls(own),
      lineNumbers(own),
      el("p", {}, button(tr("Load the worked example: w = (3, 4), b = −10"), loadWorked)),
    ),
  );
  return root;
}
