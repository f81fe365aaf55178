// What each tool does. A tool is called on a press, and returns what to do as the pointer moves.

import { brushClass, nextClass } from "./classes.js";
import { config, tr } from "./config.js";
import { toast } from "./dom.js";
import { added, filtered, moved, relabelled } from "./points.js";

export const REACH = { brush: 26, erase: 18 };

/** @typedef {import("./board.js").Board} Board */
/** @typedef {(board: Board, start: XY, row: number) => (pixel: XY) => void} Tool `row` is the point pressed, or −1 */

/** @param {Board} board @param {XY} pixel @returns {XY} */
export function placeAt({ frame }, pixel) {
  const [x, y] = frame
    .place(pixel)
    .map((value) => Math.max(-config.maxCoordinate, Math.min(config.maxCoordinate, value)));
  return [x, y];
}

/** @param {Board} board @param {XY} pixel */
export function withPointAt(board, pixel) {
  return added(board.store.experiment.points, placeAt(board, pixel), brushClass(board.store));
}

/** @param {Board} board @param {XY} pixel @param {object} gesture @returns {boolean} whether there was room */
function add(board, pixel, gesture) {
  const { store } = board;
  if (store.experiment.points.ids.length >= config.maxPoints) {
    toast(
      tr("The board holds at most {limit} points. Erase some to add more.", {
        limit: config.maxPoints,
      }),
    );
    return false;
  }
  const points = withPointAt(board, pixel);
  if (store.tool === "place") store.selected = points.ids[points.ids.length - 1];
  store.edit({ points }, { gesture });
  return true;
}

/** @type {Tool} */
function place(board, start, row) {
  const { store, frame } = board;
  const gesture = {};
  if (row >= 0) store.focus(store.experiment.points.ids[row]);
  else if (!add(board, start, gesture)) return () => {};
  const { x1, x2 } = store.experiment.points;
  const id = store.selected;
  const grip = [
    frame.px(x1[store.selectedRow]) - start[0],
    frame.py(x2[store.selectedRow]) - start[1],
  ];
  let dragging = false;
  return ([x, y]) => {
    // A click that wobbles only selects.
    dragging ||= Math.hypot(x - start[0], y - start[1]) > 2;
    if (!dragging || store.selected !== id) return;
    const inside = (/** @type {number} */ at, /** @type {number} */ size) =>
      Math.max(0, Math.min(size, at));
    const target = placeAt(board, [
      inside(x + grip[0], frame.width),
      inside(y + grip[1], frame.height),
    ]);
    store.edit({ points: moved(store.experiment.points, store.selectedRow, target) }, { gesture });
  };
}

/** @type {Tool} */
function brush(board, start) {
  const gesture = {};
  let last = [Infinity, Infinity];
  const spray = (/** @type {XY} */ [x, y]) => {
    if (Math.hypot(x - last[0], y - last[1]) < 9) return;
    last = [x, y];
    const [distance, angle] = [REACH.brush * Math.sqrt(Math.random()), 2 * Math.PI * Math.random()];
    add(board, [x + distance * Math.cos(angle), y + distance * Math.sin(angle)], gesture);
  };
  spray(start);
  return spray;
}

/** @type {Tool} */
function erase({ store, frame }, start) {
  const gesture = {};
  let last = start;
  const rub = (/** @type {XY} */ pixel) => {
    const { points } = store.experiment;
    const [dx, dy] = [pixel[0] - last[0], pixel[1] - last[1]];
    // A quick hand skips pixels, so the whole stroke since the last event counts.
    const kept = filtered(points, (row) => {
      const [x, y] = [frame.px(points.x1[row]) - last[0], frame.py(points.x2[row]) - last[1]];
      const along = Math.max(0, Math.min(1, (x * dx + y * dy) / (dx * dx + dy * dy) || 0));
      return Math.hypot(x - along * dx, y - along * dy) > REACH.erase;
    });
    last = pixel;
    if (kept.ids.length < points.ids.length) store.edit({ points: kept }, { gesture });
  };
  rub(start);
  return rub;
}

/** @type {Tool} */
function flip({ store }, _, row) {
  if (row >= 0) {
    const { points } = store.experiment;
    store.selected = points.ids[row];
    store.edit({
      points: relabelled(points, row, nextClass(store.experiment, points.classes[row], true)),
    });
  }
  return () => {};
}

/** @type {Tool} */
function probe(board, start) {
  const follow = (/** @type {XY} */ pixel) =>
    board.store.focus(board.store.selected, placeAt(board, pixel));
  follow(start);
  return follow;
}

/** @type {Tool} */
function pan({ store, frame }, start) {
  return (pixel) => store.look(frame.moved(start, pixel, 1));
}

/** @type {Record<string, Tool>} */
export const TOOLS = { place, brush, erase, flip, probe, pan };

/** @param {Board} board @param {number} factor @param {XY} [at] */
export function zoom({ store, frame }, factor, at = [frame.width / 2, frame.height / 2]) {
  store.look(frame.moved(at, at, factor));
}
