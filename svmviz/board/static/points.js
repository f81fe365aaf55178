// Edits of the points. Each returns new columns, so that undo can keep the old ones.

/** @param {Points} points @param {XY} place @param {number} classNumber @returns {Points} */
export function added({ ids, x1, x2, classes }, [x, y], classNumber) {
  return {
    ids: [...ids, Math.max(-1, ...ids) + 1],
    x1: [...x1, x],
    x2: [...x2, y],
    classes: [...classes, classNumber],
  };
}

/** @param {Points} points @param {number} row @param {XY} place @returns {Points} */
export function moved(points, row, [x, y]) {
  return { ...points, x1: points.x1.with(row, x), x2: points.x2.with(row, y) };
}

/** @param {Points} points @param {number} row @param {number} classNumber @returns {Points} */
export function relabelled(points, row, classNumber) {
  return { ...points, classes: points.classes.with(row, classNumber) };
}

/** @param {Points} points @param {(row: number) => boolean} keep @returns {Points} */
export function filtered({ ids, x1, x2, classes }, keep) {
  const rows = [...ids.keys()].filter(keep);
  const pick = (/** @type {number[]} */ column) => rows.map((row) => column[row]);
  return { ids: pick(ids), x1: pick(x1), x2: pick(x2), classes: pick(classes) };
}

/**
 * The row drawn closest to a pixel, or −1 if none is within `reach`.
 * @param {number} count @param {(row: number) => XY} pixelOf @param {XY} pixel @param {number} reach
 */
export function nearest(count, pixelOf, [x, y], reach) {
  let best = -1;
  for (let row = 0; row < count; row++) {
    const [px, py] = pixelOf(row);
    const distance = Math.hypot(px - x, py - y);
    if (distance <= reach) [best, reach] = [row, distance];
  }
  return best;
}
