// The words and numbers beside a board. Python wrote them; this only lays them out.

import { tr } from "./config.js";
import { ask } from "./connection.js";
import { button, el, icon, render, setText } from "./dom.js";

/** @typedef {import("./board.js").Board} Board */

/** @param {HTMLElement} list @param {Stat[]} stats */
export function showStats(list, stats) {
  render(
    list,
    stats.map(({ key, label, help }) => ({ key, label, help })),
    (names) =>
      names.map(({ key, label, help }) =>
        el(
          "div",
          { title: help || undefined },
          el("dt", {}, label),
          el("dd", { "data-stat": key }),
        ),
      ),
  );
  stats.forEach(({ value }, k) => setText(/** @type {Node} */ (list.children[k].lastChild), value));
}

/** @param {Board} board */
export function statusBadge(board) {
  const badge = el("span", { class: "status", "data-testid": "status" });
  board.onScene(() => {
    const [text, tone] = board.status;
    if (badge.dataset.tone !== tone) badge.dataset.tone = tone;
    setText(badge, text);
  });
  return badge;
}

/** @param {Board} board */
export function result(board) {
  const list = el("dl", { class: "stats" });
  const equations = el("div", { class: "equations", "data-testid": "equation" });
  const section = el(
    "section",
    { hidden: "" },
    el("h2", {}, tr("Result"), statusBadge(board)),
    list,
    equations,
  );
  board.onScene(({ scene }) => {
    section.hidden = !scene?.stats.length;
    showStats(list, scene?.stats ?? []);
    render(equations, scene?.equations ?? [], (lines) => lines.map((text) => el("p", {}, text)));
  });
  return section;
}

/** @param {Board} board */
export function objective(board) {
  const [total, norm, penalty] = [el("b", { "data-stat": "objective" }), el("span"), el("span")];
  const share = el("div");
  const bar = el("div", { class: "bar" }, share);
  const section = el(
    "section",
    { class: "objective", hidden: "" },
    el("h2", {}, tr("Objective"), total),
    bar,
    el("p", {}, norm, penalty),
  );
  board.onScene(({ scene }) => {
    const parts = scene?.objective;
    section.hidden = !parts;
    if (!parts) return;
    setText(total, parts.text);
    setText(norm, parts.norm);
    setText(penalty, parts.penalty);
    bar.hidden = parts.norm_share === null;
    share.style.width = `${100 * (parts.norm_share ?? 0)}%`;
  });
  return section;
}

/** The selected point or the probe; with neither, one hint. @param {Board} board */
export function card(board) {
  const [title, list, sentence] = [el("h2"), el("dl", { class: "stats" }), el("p")];
  const section = el(
    "section",
    { class: "card", "data-testid": "card", hidden: "" },
    title,
    list,
    sentence,
  );
  board.onScene(({ scene }) => {
    section.hidden =
      !scene?.objective || ((board.replaying || scene.notices.length > 0) && !scene.card);
    section.classList.toggle("hint", !scene?.card);
    setText(title, scene?.card?.title ?? "");
    showStats(list, scene?.card?.stats ?? []);
    setText(
      sentence,
      scene?.card?.sentence ??
        tr("Drag a ringed point and watch the boundary follow. Click anywhere to add a point."),
    );
  });
  return section;
}

/** @param {import("./store.js").Store} store @param {Record<string, any>} patch */
async function act(store, patch) {
  if ("brush" in patch) store.choose({ brush: patch.brush, tool: "place" });
  else if ("load" in patch)
    store.edit((await ask("preset", { source: { data: patch.load } })).fields);
  else store.edit(patch);
}

/** What the boards have to say, each thing once. @param {...Board} boards */
export function notices(...boards) {
  const list = el("div", { class: "notices", "data-testid": "notice" });
  const show = (/** @type {Notice} */ { title, text, actions }) =>
    el(
      "div",
      { class: "notice" },
      el("p", {}, el("strong", {}, title), text),
      ...actions.map(({ label, patch }) => button(label, () => act(boards[0].store, patch))),
    );
  const update = () => {
    const all = boards.flatMap(({ scene }) => scene?.notices ?? []);
    const distinct = [...new Map(all.map((notice) => [notice.title, notice])).values()];
    render(list, distinct, () => distinct.map(show));
  };
  for (const board of boards) board.onScene(update);
  return list;
}

const RING = "M16 8a6 6 0 1 1-12 0 6 6 0 1 1 12 0";
/** @type {Record<string, Record<string, string>>} */
const KEYS = {
  boundary: { d: "M1 8h18", "stroke-width": "2.5" },
  margins: { d: "M1 8h18", "stroke-dasharray": "4 3" },
  support: { d: RING },
  ceiling: { d: RING, fill: "currentColor", "fill-opacity": "0.25" },
  slack: { d: "m7 14 6-12", stroke: "var(--svm-class1)" },
  above: { d: "M10 2v12", stroke: "var(--svm-class0)", "stroke-width": "2" },
  below: { d: "M10 2v12", stroke: "var(--svm-class2)", "stroke-width": "2" },
  tied: {
    d: "M4 2h12v12H4z",
    fill: "var(--svm-muted)",
    "fill-opacity": "0.42",
    "stroke-width": "0",
  },
  wrong: { d: "m5 3 10 10M5 13 15 3", stroke: "var(--svm-wrong)", "stroke-width": "2" },
  blamed: { d: RING, stroke: "var(--svm-wrong)", "stroke-width": "2.5" },
  active: { d: RING, stroke: "var(--svm-focus)", "stroke-width": "2.5" },
  held: { d: "M14 8a4 4 0 1 1-8 0 4 4 0 1 1 8 0", stroke: "var(--svm-class1)" },
  even: { d: "M1 8h18", "stroke-width": "2.5", stroke: "var(--svm-dual)" },
  ghost: { d: "M1 8h18", "stroke-width": "2.5", opacity: "0.25" },
};

/** @param {Board} board @param {AbortSignal} signal */
export function legend(board, signal) {
  const list = el("div", { class: "legend" });
  const update = () => {
    const entries = {
      ...board.scene?.legend,
      ...(board.ghost && { ghost: tr("before the last edit") }),
    };
    const shown = Object.entries(entries).filter(
      ([key]) => !board.store.hidden.includes(key === "ceiling" ? "support" : key),
    );
    render(list, shown, () =>
      shown.map(([key, text]) => el("span", {}, icon("0 0 20 16", KEYS[key]), text)),
    );
  };
  board.onScene(update);
  board.store.watch(["tools"], update, signal);
  return list;
}
