// The table of methods, which fills in as each one finishes, and the verdict under it.

import { config, tr } from "./config.js";
import { Feed } from "./connection.js";
import { el, setText } from "./dom.js";
import { tableHead } from "./tables.js";

/** @typedef {{ experiment: Experiment, facts: object | null }} Finished */

export class Comparison {
  /** @type {Map<string, Finished>} */ #finished = new Map();
  /** @type {Map<string, HTMLTableRowElement>} */ #rows = new Map();
  /** @type {Experiment | null} */ #judged = null;

  /**
   * @param {import("./store.js").Store} store @param {string[]} methods
   * @param {[string, string][]} columns @param {AbortSignal} signal
   */
  constructor(store, methods, columns, signal) {
    this.store = store;
    for (const method of methods) {
      const cells = columns.map(([key]) => el("td", { "data-column": key }));
      this.#rows.set(
        method,
        el(
          "tr",
          { "data-method": method },
          el("th", { scope: "row" }, config.methods[method]),
          ...cells,
        ),
      );
    }
    const table = el(
      "table",
      { class: "svm-table", "data-testid": "comparison" },
      tableHead([tr("Method"), ...columns.map(([, heading]) => heading)]),
      el("tbody", {}, ...this.#rows.values()),
    );
    this.sentence = el("p", { class: "verdict", "data-testid": "verdict" });
    this.element = el(
      "div",
      {},
      el("div", { class: "svm-scrolls", tabindex: 0 }, table),
      this.sentence,
    );

    const question = () => ({
      experiment: store.experiment,
      facts: Object.fromEntries(
        [...this.#finished]
          .filter(([, { facts }]) => facts)
          .map(([method, { facts }]) => [method, facts]),
      ),
    });
    this.verdict = new Feed(
      "verdict",
      "verdict",
      question,
      ({ verdict }, { experiment }) => {
        setText(this.sentence, verdict ?? "");
        this.sentence.classList.toggle("stale", experiment !== store.experiment);
      },
      signal,
    );
  }

  /** @param {string} method */
  awaiting(method) {
    const row = /** @type {HTMLTableRowElement} */ (this.#rows.get(method));
    row.classList.add("stale");
    this.sentence.classList.add("stale");
    setText(row.cells[1], tr("Solving…"));
    this.#judged = null;
  }

  /** @param {string} method @param {Reply} reply @param {Experiment} experiment */
  show(method, { row: answer, error }, experiment) {
    const row = /** @type {HTMLTableRowElement} */ (this.#rows.get(method));
    const cells = answer?.cells ?? { status: error };
    row.classList.remove("stale");
    for (const cell of row.querySelectorAll("td"))
      setText(cell, cells[cell.dataset.column ?? ""] ?? "–");
    this.#finished.set(method, { experiment, facts: answer?.facts });
    const settled = [...this.#rows.keys()].every(
      (name) => this.#finished.get(name)?.experiment === this.store.experiment,
    );
    if (!settled || this.#judged === experiment) return;
    this.#judged = experiment;
    this.verdict.refresh();
  }
}

/** SMO has a row but no board. @param {Comparison} comparison @param {AbortSignal} signal */
export function feedSmo(comparison, signal) {
  const { store } = comparison;
  let timer = 0;
  const question = () => ({ experiment: store.experiment, method: "smo", compare: true });
  const feed = new Feed(
    "scene",
    "smo",
    question,
    (reply, { experiment }) => {
      clearTimeout(timer);
      timer = 0;
      comparison.show("smo", reply, experiment);
      if (experiment !== store.experiment) expect();
    },
    signal,
  );
  const expect = () => (timer ||= window.setTimeout(() => comparison.awaiting("smo"), 200));
  const refresh = () => (expect(), feed.refresh());
  store.watch(["experiment"], refresh, signal);
  refresh();
}
