// The kernels page: a small board beside a figure or a sum that follows it.

import { Board } from "./board.js";
import { numeral, tr } from "./config.js";
import { button, el, render, setText } from "./dom.js";
import { riseControls } from "./kernels-rise.js";
import { LiveFigure, hasWebGL } from "./live-figure.js";
import { smallBoard } from "./maths.js";
import { showStats } from "./readouts.js";
import { sliders } from "./sliders.js";
import { tableHead } from "./tables.js";
import { group } from "./toolbar.js";

const PROBE_REACH = 18;

let liftedBy = "bowl";

/** A heading, some numbers and a sentence, from a reply's `note`. */
function note() {
  const [title, list, sentence] = [el("h3"), el("dl", { class: "stats" }), el("p")];
  const show = (/** @type {Reply} */ reply) => {
    setText(title, reply.note?.title ?? "");
    showStats(list, reply.note?.stats ?? []);
    setText(sentence, reply.note?.sentence ?? reply.error ?? "");
  };
  return { element: el("section", { "data-testid": "note" }, title, list, sentence), show };
}

/** @param {Board} board @param {HTMLElement[]} panel @param {AbortSignal} signal @param {string} [kernel] */
function beside(board, panel, signal, kernel) {
  const root = el("div", { class: "svm maths kernels" });
  root.append(
    smallBoard(board, root, signal, { kernel }),
    el("div", { class: "line-panel" }, ...panel),
  );
  return root;
}

/** @param {import("./store.js").Store} store @param {string} view @param {HTMLElement} chooser @param {AbortSignal} signal */
function liftView(store, view, chooser, signal) {
  const mapped = view !== "surface";
  const asks = mapped ? { kind: "lift", request: () => ({ lift: view }) } : {};
  const board = new Board(store, { channel: "board", ...asks }, signal);
  const [words, drawable] = [note(), hasWebGL()];
  const description = tr("The points and the SVM in three dimensions");
  const figure = new LiveFigure(store, { view, description, drawable }, words.show, signal);
  const apology = tr(
    "The 3-D view needs WebGL, which is off in this browser. Turn on graphics acceleration in its settings, or try another browser. The board and the numbers work without it.",
  );
  const picture = drawable
    ? [figure.element, riseControls(figure, signal)]
    : [el("p", { class: "notice" }, apology)];
  const aside = mapped
    ? [el("p", { class: "quiet" }, tr("Here φ takes the place of the sidebar's kernel."))]
    : [];
  const panel = [chooser, ...picture, words.element, ...aside];
  return beside(board, panel, signal, mapped ? "linear" : undefined);
}

/** @type {import("./main.js").Layout} */
export function lift(store, _, signal) {
  const root = el("div");
  let shown = new AbortController();
  const buttons = Object.entries({
    bowl: "φ = (x₁, x₂, x₁² + x₂²)",
    squares: "φ = (x₁², √2·x₁x₂, x₂²)",
    surface: tr("Your kernel's score, as a surface"),
  }).map(([value, label]) => {
    const choice = button(label, () => (show(value), choice.focus()), { value });
    return choice;
  });
  const chooser = group(tr("What to lift by"), ...buttons);
  chooser.classList.add("lifts");
  const show = (/** @type {string} */ view) => {
    liftedBy = view;
    for (const choice of buttons) choice.ariaPressed = `${choice.value === view}`;
    shown.abort();
    shown = new AbortController();
    root.replaceChildren(liftView(store, view, chooser, shown.signal));
  };
  signal.addEventListener("abort", () => shown.abort());
  show(liftedBy);
  return root;
}

/** @type {import("./main.js").Layout} */
export function gram(store, _, signal) {
  const words = note();
  const options = { view: "gram", description: tr("The Gram matrix, sorted by class") };
  const figure = new LiveFigure(store, options, words.show, signal);
  const board = new Board(store, { channel: "board" }, signal);
  return beside(board, [figure.element, words.element], signal);
}

/** @param {Record<string, any>} step @param {number} zero */
function stepRow({ name, weight, similarity, share, left, right, colour }, zero) {
  const style = `left: ${100 * left}%; width: ${100 * (right - left)}%; background: var(--svm-${colour})`;
  return el(
    "tr",
    {},
    ...[name, weight, similarity, share].map((text) => el("td", {}, text)),
    el("td", { class: "running", style: `--zero: ${100 * zero}%` }, el("i", { style })),
  );
}

/** @type {import("./main.js").Layout} */
export function predict(store, _, signal) {
  /** @type {XY | null} */
  let place = null;
  const request = () => ({ place });
  const board = new Board(store, { channel: "board", kind: "votes", request }, signal);
  const move = (/** @type {XY | null} */ to) => ((place = to), board.refresh());
  board.grab = ([x, y]) => {
    const { frame, reply } = board;
    const gap =
      reply.place && Math.hypot(frame.px(reply.place[0]) - x, frame.py(reply.place[1]) - y);
    return gap <= PROBE_REACH ? (to) => move(board.frame.place(to)) : null;
  };
  store.watch(["experiment"], () => store.replaced && move(null), signal);
  store.watch(["focus"], () => store.probe && move(store.probe), signal);

  const boxes = ["x₁", "x₂"].map((name) =>
    el("input", { type: "number", step: "any", "aria-label": tr("Probe {name}", { name }) }),
  );
  const typed = () => {
    const [x1, x2] = boxes.map((box) => box.valueAsNumber);
    move([x1, x2].every(Number.isFinite) ? [x1, x2] : place);
  };
  const controls = el(
    "div",
    { class: "rise", onchange: typed },
    el("label", {}, "x₁", boxes[0]),
    el("label", {}, "x₂", boxes[1]),
    button(tr("Send it far away"), () => move(board.reply.far ?? null)),
    button(tr("Bring it back"), () => move(null)),
  );
  const headings = [tr("Support vector"), tr("Weight α·y"), tr("Similarity K"), tr("Share α·y·K")];
  const [words, body] = [note(), el("tbody", { "data-testid": "votes" })];
  const table = el(
    "table",
    { class: "svm-table votes" },
    tableHead([...headings, tr("Running total")]),
    body,
  );
  board.onScene(({ reply, stale }) => {
    words.show(reply);
    table.hidden = !reply.steps;
    table.style.opacity = stale ? "0.4" : "";
    render(body, reply.steps ?? [], (steps) =>
      steps.map((/** @type {any} */ step) => stepRow(step, reply.zero)),
    );
    boxes.forEach((box, k) => {
      if (reply.place && box !== document.activeElement)
        box.value = numeral(reply.place[k], 4).replace("−", "-");
    });
  });
  const hint = el(
    "p",
    {},
    tr("Drag the purple probe. Each support vector adds a share to its score."),
  );
  const sum = el("div", { class: "svm-scrolls" }, table);
  return beside(board, [hint, controls, sum, words.element], signal);
}

/** C and γ alone, as they apply to one kernel or to the sidebar's. @type {import("./main.js").Layout} */
export function dials(store, { kernel }, signal) {
  return el("div", { class: "svm dials" }, sliders(store, signal, kernel));
}
