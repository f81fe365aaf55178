// Between the data's units and a canvas's pixels.

/** @param {number[]} values */
function deviation(values) {
  const mean = values.reduce((sum, value) => sum + value, 0) / values.length;
  return Math.sqrt(values.reduce((sum, value) => sum + (value - mean) ** 2, 0) / values.length);
}

/** A view with every point in sight. @param {Experiment} experiment @returns {View} */
export function fittedView({ points, standardise, task, kernel }) {
  if (!points.ids.length) return { box: { xmin: -3, xmax: 3, ymin: -2.4, ymax: 2.4 }, aspect: 1 };
  const columns = [points.x1, points.x2];
  const origin = task === "novelty" && kernel === "linear" ? [0] : [];
  const lows = columns.map((values) => Math.min(...values, ...origin));
  const highs = columns.map((values) => Math.max(...values, ...origin));
  const [unitX, unitY] = columns.map(
    (values, k) =>
      ((standardise || task === "regression") && highs[k] > lows[k] && deviation(values)) || 1,
  );
  const size = Math.max((highs[0] - lows[0]) / unitX, (highs[1] - lows[1]) / unitY) || 20;
  const rim = size * (points.ids.length < 12 ? 0.3 : 0.08);
  const [rimX, rimY] = [unitX, unitY].map((unit, k) =>
    Math.max(rim * unit, 1e-9 * Math.abs(highs[k]), 1e-20),
  );
  return {
    box: {
      xmin: lows[0] - rimX,
      xmax: highs[0] + rimX,
      ymin: lows[1] - rimY,
      ymax: highs[1] + rimY,
    },
    aspect: unitY / unitX,
  };
}

/** A view on a canvas of some size. The view's box grows along one axis to fill it. */
export class Frame {
  /** @param {View} view @param {number} width @param {number} height */
  constructor({ box, aspect }, width, height) {
    this.width = width;
    this.height = height;
    this.aspect = aspect;
    this.perPixelX = Math.max(
      (box.xmax - box.xmin) / width,
      (box.ymax - box.ymin) / aspect / height,
    );
    this.perPixelY = this.perPixelX * aspect;
    const [x, y] = [(box.xmin + box.xmax) / 2, (box.ymin + box.ymax) / 2];
    const [reachX, reachY] = [(this.perPixelX * width) / 2, (this.perPixelY * height) / 2];
    this.box = { xmin: x - reachX, xmax: x + reachX, ymin: y - reachY, ymax: y + reachY };
  }

  /** @param {number} x */
  px(x) {
    return (x - this.box.xmin) / this.perPixelX;
  }

  /** @param {number} y */
  py(y) {
    return (this.box.ymax - y) / this.perPixelY;
  }

  /** The place under a pixel, without the digits that a hand cannot mean. @param {XY} pixel @returns {XY} */
  place([px, py]) {
    /** @param {number} value @param {number} perPixel */
    const round = (value, perPixel) => {
      const step = 10 ** Math.floor(Math.log10(perPixel / 4));
      return Number((Math.round(value / step) * step).toPrecision(15));
    };
    return [
      round(this.box.xmin + px * this.perPixelX, this.perPixelX),
      round(this.box.ymax - py * this.perPixelY, this.perPixelY),
    ];
  }

  /**
   * The view in which the place under `from` is under `to`, magnified `factor` times.
   * @param {XY} from @param {XY} to @param {number} factor @returns {View}
   */
  moved(from, to, factor) {
    const [perX, perY] = [this.perPixelX / factor, this.perPixelY / factor];
    const xmin = this.box.xmin + from[0] * this.perPixelX - to[0] * perX;
    const ymax = this.box.ymax - from[1] * this.perPixelY + to[1] * perY;
    const box = { xmin, xmax: xmin + this.width * perX, ymin: ymax - this.height * perY, ymax };
    const drawable = (/** @type {number} */ per, /** @type {number} */ edge) =>
      per > Math.max(1e-13 * Math.abs(edge), 1e-24) && per < 1e13 && Math.abs(edge) < 1e17;
    return {
      box: drawable(perX, xmin) && drawable(perY, ymax) ? box : this.box,
      aspect: this.aspect,
    };
  }
}

/** Round values from `low` to `high`, at least `gap` apart. @param {number} low @param {number} high @param {number} gap */
export function ticks(low, high, gap) {
  const power = 10 ** Math.floor(Math.log10(gap));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= gap) ?? 10);
  const first = Math.ceil(low / step);
  const count = Math.max(0, Math.min(100, Math.floor(high / step) - first + 1));
  return Array.from({ length: count }, (_, k) => (first + k) * step);
}
