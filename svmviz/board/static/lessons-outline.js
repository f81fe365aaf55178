// The course at a glance, in the sidebar, and the sheets of its reference.

import { tr } from "./config.js";
import { button, el, setText } from "./dom.js";
import { addressOf, course, places } from "./lessons-course.js";
import { tableParts } from "./tables.js";

/** @typedef {import("./lessons-course.js").Entry} Entry */
/** @typedef {import("./lessons-course.js").Place} Place */

/**
 * A real link, which a plain click follows without loading the page again.
 * @param {() => Place} place @param {Record<string, any>} attributes @param {...(Node | string)} children
 */
export function stepLink(place, attributes, ...children) {
  const onclick = (/** @type {MouseEvent} */ event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    course.go(place());
  };
  return el("a", { href: addressOf(place()), onclick, ...attributes }, ...children);
}

/** @param {Entry} entry @param {number} index @param {AbortSignal} signal */
function outlineRow(entry, index, signal) {
  const steps = places([entry]);
  const [badge, count] = [el("i", { "aria-hidden": "true" }), el("small")];
  const next = () => steps.find((step) => !course.isDone(step)) ?? steps[0];
  const link = stepLink(next, {}, badge, el("span", {}, entry.title), count);
  const update = () => {
    const done = steps.filter((step) => course.isDone(step)).length;
    link.ariaCurrent = course.place?.lesson === entry.name ? "step" : null;
    link.classList.toggle("done", done === steps.length);
    setText(badge, done === steps.length ? "✓" : entry.sheets ? "§" : `${index + 1}`);
    setText(count, done ? `${done}/${steps.length}` : "");
  };
  course.addEventListener("change", update, { signal });
  update();
  return link;
}

/** @type {import("./main.js").Layout} */
export function outline(_, data, signal) {
  const entries = /** @type {Entry[]} */ (data.outline);
  const steps = places(entries.filter(({ sheets }) => !sheets));
  const words = el("p", { class: "quiet", "data-testid": "progress" });
  const bar = el("progress", { max: steps.length, "aria-label": tr("Progress") });
  const forget = button(tr("Forget my progress"), () => {
    if (confirm(tr("Forget which steps you have done?"))) course.forget();
  });
  const update = () => {
    bar.value = steps.filter((step) => course.isDone(step)).length;
    setText(words, tr("{done} of {all} steps done", { done: bar.value, all: steps.length }));
    forget.hidden = !bar.value;
  };
  course.addEventListener("change", update, { signal });
  update();
  const rows = entries.map((entry, index) => outlineRow(entry, index, signal));
  return el(
    "nav",
    { class: "svm outline", "aria-label": tr("Course") },
    words,
    bar,
    ...rows,
    forget,
  );
}

/** @param {{ title: string, headings: string[], rows: { cells: string[], see?: [string, number] }[] }} sheet */
export function referenceSheet({ title, headings, rows }) {
  const body = rows.map(({ cells, see }) => {
    if (!see) return cells;
    const link = stepLink(() => ({ lesson: see[0], part: see[1] }), {}, tr("See it"));
    return [...cells.slice(0, -1), el("span", {}, cells.at(-1), " ", link)];
  });
  return el(
    "section",
    { class: "sheet", "data-testid": "sheet", tabindex: 0, "aria-label": title },
    el("table", { class: "svm-table prose" }, ...tableParts({ headings, rows: body })),
  );
}
