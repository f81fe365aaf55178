// Painting a scene's shapes, the axes and the labels.

import { numeral, theme } from "./config.js";
import { font } from "./surface.js";
import { ticks } from "./view.js";

/** @typedef {import("./view.js").Frame} Frame */

/** @type {WeakMap<Paths, Float64Array>} */
const decoded = new WeakMap();

/** x and y of each point in turn. @param {Paths} paths */
function coordinates(paths) {
  let values = decoded.get(paths);
  if (!values) {
    const text = atob(paths.points);
    const bytes = new Uint8Array(text.length);
    for (let k = 0; k < text.length; k++) bytes[k] = text.charCodeAt(k);
    const { corner, step } = paths;
    if (corner && step) {
      values = new Float64Array(new Uint16Array(bytes.buffer));
      for (let k = 0; k < values.length; k++) values[k] = corner[k & 1] + values[k] * step[k & 1];
    } else values = new Float64Array(bytes.buffer);
    decoded.set(paths, values);
  }
  return values;
}

/** @param {Float64Array} values @param {number} k where a vertex starts @param {0 | 1} axis the one that does not change */
function isMidRun(values, k, axis) {
  const fixed = k + axis;
  const moving = k + 1 - axis;
  const level = values[fixed] === values[fixed - 2] && values[fixed] === values[fixed + 2];
  return level && (values[moving] - values[moving - 2]) * (values[moving + 2] - values[moving]) > 0;
}

/** @param {Paths} paths @param {Frame} frame */
export function toPath(paths, frame) {
  const [path, values, { starts }] = [new Path2D(), coordinates(paths), paths];
  for (let line = 0; line + 1 < starts.length; line++) {
    const [first, end] = [2 * starts[line], 2 * starts[line + 1]];
    path.moveTo(frame.px(values[first]), frame.py(values[first + 1]));
    for (let k = first + 2; k < end; k += 2) {
      // A region is closed by long level runs round the view, whose inner vertices only cost time.
      if (k + 2 < end && (isMidRun(values, k, 0) || isMidRun(values, k, 1))) continue;
      path.lineTo(frame.px(values[k]), frame.py(values[k + 1]));
    }
  }
  return path;
}

/** @param {CanvasRenderingContext2D} context @param {Path2D} path @param {Fill} fill */
export function paintFill(context, path, { colour, strength, sheer }) {
  const { colours } = theme;
  const base = sheer ? "transparent" : colours.paper;
  context.fillStyle = `color-mix(in srgb, ${colours[colour]} ${100 * strength}%, ${base})`;
  context.fill(path, "evenodd");
}

/** Arrowheads or end bars for each line. @param {Paths} paths @param {Frame} frame @param {string} ends */
function endings(paths, frame, ends) {
  const [path, values, { starts }] = [new Path2D(), coordinates(paths), paths];
  for (let line = 0; line + 1 < starts.length; line++) {
    const [tail, head] = [4, 2]
      .map((back) => 2 * starts[line + 1] - back)
      .map((k) => [frame.px(values[k]), frame.py(values[k + 1])]);
    const length = Math.hypot(head[0] - tail[0], head[1] - tail[1]);
    if (length < 1) continue;
    const size = ends === "arrow" ? Math.min(5, length / 3) : 5;
    const [dx, dy] = [(size * (head[0] - tail[0])) / length, (size * (head[1] - tail[1])) / length];
    const back = ends === "arrow" ? 1.8 : 0;
    for (const [x, y] of ends === "arrow" ? [head] : [tail, head]) {
      path.moveTo(x - back * dx - dy, y - back * dy + dx);
      path.lineTo(x, y);
      path.lineTo(x - back * dx + dy, y - back * dy - dx);
    }
  }
  return path;
}

/** @param {CanvasRenderingContext2D} context @param {Path2D} path @param {Shape} shape @param {Frame} frame @param {number} scale */
export function paintStroke(context, path, { stroke, paths }, frame, scale) {
  if (!stroke) return;
  context.strokeStyle = theme.colours[stroke.colour];
  context.lineWidth = stroke.width * scale;
  context.setLineDash(stroke.dashed ? [6 * scale, 4 * scale] : []);
  context.stroke(path);
  context.setLineDash([]);
  if (stroke.ends !== "none") context.stroke(endings(paths, frame, stroke.ends));
}

/** @param {CanvasRenderingContext2D} context @param {Frame} frame @param {[string, string]} names @param {number} scale */
export function paintAxes(context, frame, names, scale) {
  const { box, width, height } = frame;
  const gap = Math.max(70, Math.min(width, height) / 6) * scale;
  const across = ticks(box.xmin, box.xmax, gap * frame.perPixelX);
  const up = ticks(box.ymin, box.ymax, gap * frame.perPixelY);
  context.fillStyle = `${theme.colours.ink}12`;
  for (const x of across) context.fillRect(Math.round(frame.px(x)), 0, 1, height);
  for (const y of up) context.fillRect(0, Math.round(frame.py(y)), width, 1);

  context.fillStyle = theme.colours.muted;
  context.font = font(13 * scale, 600);
  context.textBaseline = "alphabetic";
  context.textAlign = "right";
  context.fillText(names[0], width - 8, height - 7);
  const clearUntil = width - context.measureText(names[0]).width - 45 * scale;
  context.textAlign = "left";
  context.fillText(names[1], 8, 18 * scale);
  context.font = font(12 * scale);
  for (const x of across) {
    if (frame.px(x) > 24 && frame.px(x) < clearUntil)
      context.fillText(numeral(x, 13), frame.px(x) + 4, height - 7);
  }
  for (const y of up) {
    if (frame.py(y) > 40 * scale && frame.py(y) < height - 20)
      context.fillText(numeral(y, 13), 8, frame.py(y) - 4);
  }
}

/**
 * Text with a halo, kept inside the canvas.
 * @param {CanvasRenderingContext2D} context @param {Frame} frame @param {Omit<Label, "layer">} label @param {number} scale
 */
export function paintLabel(context, frame, { x, y, text, colour, pinned, rise }, scale) {
  const [px, py] = [frame.px(x), frame.py(y)];
  if (px < -40 || py < -10 || px > frame.width + 40 || py > frame.height + 10) return;
  context.font = font(14 * scale, 600);
  context.textAlign = "center";
  context.textBaseline = "middle";
  context.fillStyle = theme.colours[colour];
  context.strokeStyle = `${theme.colours.paper}e0`;
  context.lineWidth = 4;
  if (pinned) {
    context.beginPath();
    context.arc(px, py, 4 * scale, 0, 2 * Math.PI);
    context.stroke();
    context.fill();
  }
  const half = context.measureText(text).width / 2 + 4;
  const left = Math.max(half, Math.min(frame.width - half, px));
  const top = Math.max(10, Math.min(frame.height - 10, py - (rise || (pinned ? 16 : 0)) * scale));
  context.strokeText(text, left, top);
  context.fillText(text, left, top);
}
