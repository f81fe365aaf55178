// Typing and rescaling your own line, and its numbers.

import { tr } from "./config.js";
import { button, el, render, setText } from "./dom.js";
import { tableParts } from "./tables.js";
import { group } from "./toolbar.js";

/** @typedef {import("./maths-line.js").OwnLine} OwnLine */

/** @param {OwnLine} own @param {"w1" | "w2" | "b"} name @param {string} symbol */
function coefficient(own, name, symbol) {
  let typing = false;
  const box = el("input", { type: "number", step: "any" });
  const show = () => {
    if (!typing) box.value = own.line ? `${Number(own.line[name].toPrecision(6))}` : "";
  };
  box.addEventListener("input", () => {
    typing = true;
    if (own.line && Number.isFinite(box.valueAsNumber))
      own.set({ ...own.line, [name]: box.valueAsNumber });
  });
  for (const type of ["change", "blur"])
    box.addEventListener(type, () => ((typing = false), show()));
  own.board.onScene(show);
  return el("label", {}, el("b", {}, symbol), box);
}

/** @param {OwnLine} own */
export function coefficients(own) {
  return [coefficient(own, "w1", "w₁"), coefficient(own, "w2", "w₂"), coefficient(own, "b", "b")];
}

/** @param {OwnLine} own @param {...HTMLElement} more buttons after halving and doubling */
export function rescaling(own, ...more) {
  const label = tr("Rescale (w, b)");
  const factors = [button("× ½", () => own.rescale(0.5)), button("× 2", () => own.rescale(2))];
  return el("div", { class: "switches" }, el("b", {}, label), group(label, ...factors, ...more));
}

/** @param {OwnLine} own */
export function lineControls(own) {
  const { board } = own;
  const canonical = button(tr("Least y·f = 1"), () => own.rescale(board.reply.canonical), {
    title: tr("Put the nearest point on its margin. Every point must be on its correct side."),
  });
  const reveal = button(tr("Show the optimum"), () => {
    own.reveal = !own.reveal;
    reveal.ariaPressed = `${own.reveal}`;
    board.refresh();
  });
  reveal.ariaPressed = "false";
  const adopt = button(tr("Jump to it"), () => own.set(board.reply.optimum));
  const section = el(
    "section",
    { class: "line-controls", hidden: "" },
    el("div", { class: "toolbar" }, ...coefficients(own), group(tr("Optimum"), reveal, adopt)),
    rescaling(
      own,
      button("× −1", () => own.rescale(-1)),
      canonical,
    ),
    el(
      "p",
      { class: "quiet" },
      tr(
        "Rescaling keeps the line and every distance. It changes the scores, the margins and the objective; a negative factor swaps the two sides.",
      ),
    ),
  );
  board.onScene(({ reply }) => {
    section.hidden = !reply.line;
    canonical.disabled = !reply.canonical;
    reveal.disabled = adopt.disabled = !reply.optimum;
  });
  return section;
}

/** @param {OwnLine} own */
export function lineNumbers({ board }) {
  const remarks = el("div", { class: "equations", "data-testid": "equation" });
  const verdict = el("p", { class: "verdict", "data-testid": "verdict" });
  const [comparison, points] = ["line-comparison", "line-points"].map((name) =>
    el("table", { class: "svm-table", "data-testid": name }),
  );
  const section = el("section", { class: "line-numbers" }, remarks, verdict, comparison, points);
  board.onScene(({ reply, stale }) => {
    section.hidden = !reply.line;
    section.classList.toggle("stale", stale);
    if (!reply.line) return;
    render(remarks, /** @type {string[]} */ (reply.remarks), (lines) =>
      lines.map((text) => el("p", {}, text)),
    );
    setText(verdict, reply.verdict);
    render(comparison, reply.comparison, tableParts);
    render(points, reply.points, tableParts);
  });
  return section;
}
