// The Playground: one large board with everything about it at its side.

import { Board } from "./board.js";
import { config, tr } from "./config.js";
import { el, select } from "./dom.js";
import { Foresight } from "./foresight.js";
import { lossPlot } from "./losses.js";
import { caption, player } from "./player.js";
import { card, legend, notices, objective, result } from "./readouts.js";
import { sliders } from "./sliders.js";
import { Timeline } from "./timeline.js";
import { toolbar } from "./toolbar.js";

/** @type {import("./main.js").Layout} */
export function playground(store, _, signal) {
  const root = el("div", { class: "svm playground" });
  const timeline = new Timeline(store, ["smo"], signal);
  const request = () => timeline.moment(timeline.methods[0]);
  const board = new Board(store, { channel: "board", wheel: true, request }, signal);
  board.follow(timeline);
  board.foresight = new Foresight(board);
  board.element.append(caption(board));
  const method = select(tr("Method"), config.methods, (name) =>
    timeline.choose({ methods: [name] }),
  );
  // The QPs and SGD are written for classes. SMO and the active set serve every task.
  const offerMethods = () => {
    const classifying = ["binary", "multi"].includes(store.experiment.task);
    for (const option of method.options)
      option.disabled = !classifying && !["smo", "auto"].includes(option.value);
    if (method.selectedOptions[0].disabled) timeline.choose({ methods: ["smo"] });
    if (method.value !== timeline.methods[0]) method.value = timeline.methods[0];
  };
  store.watch(["experiment"], offerMethods, signal);
  offerMethods();

  const numbers = el(
    "div",
    { class: "numbers" },
    result(board),
    objective(board),
    lossPlot(board, signal),
    lossPlot(board, signal, "multipliers"),
    card(board),
  );
  board.onScene(({ stale }) => numbers.classList.toggle("stale", stale));
  root.append(
    el(
      "div",
      { class: "stage" },
      toolbar(board, root, signal),
      board.element,
      player(timeline, method),
    ),
    el("div", { class: "panel" }, sliders(store, signal), numbers, notices(board)),
    legend(board, signal),
  );
  return root;
}
