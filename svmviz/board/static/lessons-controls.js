// The few controls and panels that a step asks for.

import { brushes } from "./classes.js";
import { tr } from "./config.js";
import { ask } from "./connection.js";
import { button, el, render, select, setText } from "./dom.js";
import { riseControls } from "./kernels-rise.js";
import { LiveFigure, hasWebGL } from "./live-figure.js";
import { lossPlot } from "./losses.js";
import { coefficients, rescaling } from "./maths-line-panel.js";
import { player } from "./player.js";
import { objective } from "./readouts.js";
import { sliders } from "./sliders.js";
import { tableParts } from "./tables.js";
import { classIcon, group } from "./toolbar.js";

/** @typedef {import("./lessons-stage.js").Stage} Stage */
/** @typedef {[label: string | Node, isOn: () => boolean, choose: () => void]} Option */

const SLIDERS = ["C", "epsilon", "nu", "gamma"]; // in the order of sliders.js
const SIZES = [100, 200, 500, 1000, 2000];

/** A labelled row of buttons. @param {Stage} stage @param {string} label @param {Option[]} options */
function switches({ store, signal }, label, options) {
  const buttons = options.map(([text, , choose]) => button(text, choose));
  const update = () => options.forEach(([, isOn], k) => (buttons[k].ariaPressed = `${isOn()}`));
  store.watch(["experiment", "tools"], update, signal);
  update();
  return el("div", { class: "switches" }, el("b", {}, label), group(label, ...buttons));
}

/** @param {Stage} stage @param {string} label @param {string} field @param {[any, string][]} values */
function setting(stage, label, field, values) {
  const { store } = stage;
  return switches(
    stage,
    label,
    values.map(([value, text]) => [
      text,
      () => store.experiment[field] === value,
      () => store.edit({ [field]: value }),
    ]),
  );
}

/** A choice of tools, if there is one to make. @param {Stage} stage */
function tools(stage) {
  const { store, step } = stage;
  const names = { move: tr("Move"), erase: tr("Erase"), flip: tr("Flip"), pin: tr("Probe") };
  /** @type {Option[]} */
  const options = Object.entries(names)
    .filter(([tool]) => step.controls.includes(tool === "pin" ? "probe" : tool))
    .map(([tool, name]) => [name, () => store.tool === tool, () => store.choose({ tool })]);
  for (const { number: brush, symbol, name } of step.controls.includes("place")
    ? brushes(store.experiment)
    : [])
    options.push([
      el("span", {}, classIcon(symbol), " ", name),
      () => store.tool === "place" && store.brush === brush,
      () => store.choose({ tool: "place", brush }),
    ]);
  return options.length > 1 && switches(stage, tr("Tool"), options);
}

/** @param {Stage} stage */
function size(stage) {
  const { store } = stage;
  const load = async (/** @type {number} */ n) => {
    const { fields } = await ask("preset", { source: { ...store.experiment.source, n } });
    if (fields) store.edit(fields);
  };
  return switches(
    stage,
    tr("Points"),
    SIZES.map((n) => [`${n}`, () => store.experiment.source.n === n, () => load(n)]),
  );
}

/** All the classes, or the SVM of one pair. @param {Stage} stage */
function pair(stage) {
  const { store } = stage;
  const classes = brushes(store.experiment).filter(({ number }) =>
    store.experiment.points.classes.includes(number),
  );
  /** @type {(label: string, positive: number | null, negative: number | null) => Option} */
  const option = (label, positive, negative) => [
    label,
    () => store.experiment.positive === positive && store.experiment.negative === negative,
    () => store.edit({ positive, negative }),
  ];
  const pairs = classes.flatMap((one, k) =>
    classes
      .slice(k + 1)
      .map((other) =>
        option(
          tr("{one} vs {other}", { one: one.name, other: other.name }),
          one.number,
          other.number,
        ),
      ),
  );
  return switches(stage, tr("Sub-problem"), [option(tr("All classes"), null, null), ...pairs]);
}

/** The learner's H, f, A and b_qp. @param {Stage} stage */
function blocks({ board, step, work }) {
  const cell = (/** @type {string} */ block, /** @type {string} */ label) => {
    const options = step.blockOptions[block].map((/** @type {string} */ text) => [text, text]);
    const list = select(label, Object.fromEntries(options), (choice) => {
      work.blocks = { ...work.blocks, [block]: choice };
      board.refresh();
    });
    board.onScene(() => (list.value = work.blocks?.[block] ?? "0"));
    list.dataset.block = block;
    return list;
  };
  const columns = ["b", "w", "ξ"];
  const across = (/** @type {string} */ matrix) =>
    ["b", "w", "slack"].map((name, k) => cell(`${matrix}_${name}`, `${matrix}: ${columns[k]}`));
  const [margins, slacks] = [tr("A, margin rows"), tr("A, slack rows")];
  /** @type {[string, ...(string | Node)[]][]} */
  const rows = [
    [tr("diagonal of H"), ...across("H"), ""],
    ["f", ...across("f"), ""],
    [margins, ...across("A"), cell("b_margin", `b_qp: ${margins}`)],
    [slacks, "0", "0", cell("A_floor", slacks), cell("b_floor", `b_qp: ${slacks}`)],
  ];
  const verdict = el("p", { "data-testid": "verdict", role: "status" });
  board.onScene(({ reply }) => setText(verdict, reply.verdict ?? ""));
  const parts = tableParts({ headings: ["p", ...columns, "≤ b_qp"], rows });
  return el("section", {}, el("table", { class: "svm-table blocks" }, ...parts), verdict);
}

/** The rows of A, with the selected point's lit. @param {Stage} stage */
function rows({ board, store }) {
  const table = el("table", { class: "svm-table", "data-testid": "rows" });
  board.onScene(({ reply }) => {
    if (reply.rows) render(table, reply.rows, tableParts);
    [...(table.tBodies[0]?.rows ?? [])].forEach((row, k) =>
      row.classList.toggle("lit", k === store.selectedRow),
    );
  });
  return el("div", { class: "rows" }, table);
}

/** What goes under the board. @param {Stage} stage */
export function controls(stage) {
  const { store, step, board, own, timeline, signal } = stage;
  const dials = sliders(store, signal);
  SLIDERS.forEach((name, k) =>
    dials.children[k].classList.toggle("unused", !step.controls.includes(name)),
  );
  /** @type {Record<string, () => HTMLElement | null>} */
  const builders = {
    margin: () =>
      setting(stage, tr("Margin"), "margin", [
        ["hard", tr("Hard")],
        ["soft", tr("Soft")],
      ]),
    kernel: () => setting(stage, tr("Kernel"), "kernel", Object.entries(step.kernels)),
    degree: () =>
      setting(
        stage,
        tr("Degree d"),
        "degree",
        [1, 2, 3, 4].map((degree) => [degree, `${degree}`]),
      ),
    standardise: () =>
      setting(stage, tr("Standardise features"), "standardise", [
        [false, tr("Off")],
        [true, tr("On")],
      ]),
    size: () => size(stage),
    pair: () => pair(stage),
    rescale: () => own && rescaling(own),
    hinge: () => lossPlot(board, signal),
    objective: () => objective(board),
    rows: () => rows(stage),
  };
  return el(
    "div",
    { class: "controls" },
    tools(stage),
    own && stage.movesLine && el("div", { class: "switches" }, ...coefficients(own)),
    SLIDERS.some((name) => step.controls.includes(name)) && dials,
    ...step.controls.map((/** @type {string} */ name) => builders[name]?.()),
    step.board === "blocks" && blocks(stage),
    timeline && player(timeline),
    step.board === "smo" && lossPlot(board, signal, "multipliers"),
  );
}

/** What goes beside the board: the lifted points, or the Gram matrix. @param {Stage} stage */
export function companion({ store, step, signal }) {
  const lifts = step.board === "lift";
  if (!lifts && !step.controls.includes("gram")) return null;
  if (lifts && !hasWebGL())
    return el(
      "p",
      { class: "notice" },
      tr("The 3-D view needs WebGL. The board works without it."),
    );
  const options = lifts
    ? { view: "bowl", description: tr("The points and the SVM in three dimensions") }
    : { view: "gram", description: tr("The Gram matrix, sorted by class") };
  const figure = new LiveFigure(store, options, () => {}, signal);
  return el("div", { class: "companion" }, figure.element, lifts && riseControls(figure, signal));
}
