// Tables whose rows are named by their first cell.

import { el } from "./dom.js";

/** @param {string[]} headings */
export function tableHead(headings) {
  const cells = headings.map((text) => el("th", { scope: "col" }, text));
  return el("thead", {}, el("tr", {}, ...cells));
}

/** @param {{ headings: string[], rows: (string | Node)[][] }} table */
export function tableParts({ headings, rows }) {
  const row = (/** @type {(string | Node)[]} */ [name, ...cells]) =>
    el("tr", {}, el("th", { scope: "row" }, name), ...cells.map((text) => el("td", {}, text)));
  return [tableHead(headings), el("tbody", {}, ...rows.map(row))];
}
