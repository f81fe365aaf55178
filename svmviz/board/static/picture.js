// What a board shows, back to front.

import { classSymbols } from "./classes.js";
import { axisNames, numeral, theme } from "./config.js";
import { paintAxes, paintFill, paintLabel, paintStroke, toPath } from "./paint.js";
import { PointSheet } from "./sheet.js";
import { opaqueContext, wipe } from "./surface.js";
import { MARK, focusRing } from "./symbols.js";

const MOST_SLACK_LABELS = 150;
/** Shapes with more vertices than this are slower to paint than to copy. */
const INTRICATE = 5000;

/** @typedef {import("./view.js").Frame} Frame */

/**
 * While the view is moving, the scene covers only part of it.
 * @param {CanvasRenderingContext2D} context @param {Frame} frame @param {Box | undefined} box @param {() => void} paint
 */
function within(context, frame, box, paint) {
  if (!box || JSON.stringify(box) === JSON.stringify(frame.box)) return paint();
  const [left, top] = [frame.px(box.xmin), frame.py(box.ymax)];
  context.save();
  context.beginPath();
  context.rect(left, top, frame.px(box.xmax) - left, frame.py(box.ymin) - top);
  context.clip();
  paint();
  context.restore();
}

export class Picture {
  #sheet = new PointSheet();
  #kept = opaqueContext(document.createElement("canvas"));
  /** @type {unknown[]} */ #keptLook = [];

  /** @param {import("./board.js").Board} board */
  constructor(board) {
    this.board = board;
  }

  /** @param {{ layer: string } | null} part */
  #shows(part) {
    return part !== null && !this.board.store.hidden.includes(part.layer);
  }

  paint() {
    const { frame, scale, surface, stale, solved } = this.board;
    const scene = solved && this.board.scene;
    const context = surface.begin(theme.colours.paper);
    const vertices = (scene?.shapes ?? []).reduce(
      (sum, { paths }) => sum + (paths.starts.at(-1) ?? 0),
      0,
    );
    if (vertices > INTRICATE) this.#paintKeptShapes(frame, scene);
    else this.#paintShapes(context, frame, scene);
    const inScene = this.#sceneRows();
    this.#paintPoints(frame, inScene);
    this.#paintSlackValues(frame, inScene);
    for (const label of (!stale && scene?.labels) || [])
      if (this.#shows(label)) paintLabel(context, frame, label, scale);
    return context;
  }

  /** A point can then follow the hand between scenes at little cost. @param {Frame} frame @param {Scene | null} scene */
  #paintKeptShapes(frame, scene) {
    const { scale, store, surface, stale, ghost } = this.board;
    const place = JSON.stringify([frame, axisNames(store.experiment), devicePixelRatio]);
    const look = [scene, ghost, stale, scale, store.hidden, theme.colours, place];
    if (look.some((part, k) => part !== this.#keptLook[k]))
      this.#paintShapes(wipe(this.#kept, surface, theme.colours.paper), frame, scene);
    this.#keptLook = look;
    surface.overlay(this.#kept.canvas);
  }

  /** Everything under the points. @param {CanvasRenderingContext2D} context @param {Frame} frame @param {Scene | null} scene */
  #paintShapes(context, frame, scene) {
    const { scale, store, stale, ghost } = this.board;
    const shapes = (scene?.shapes ?? []).filter(
      ({ stroke, fill }) => this.#shows(stroke) || this.#shows(fill),
    );
    const paths = shapes.map((shape) => toPath(shape.paths, frame));

    within(context, frame, scene?.box, () =>
      shapes.forEach(
        ({ fill }, k) => fill && this.#shows(fill) && !stale && paintFill(context, paths[k], fill),
      ),
    );
    paintAxes(context, frame, axisNames(store.experiment), scale);
    if (ghost && this.#shows({ layer: "ghost" })) {
      within(context, frame, ghost.box, () => {
        context.globalAlpha = 0.22;
        for (const shape of ghost.shapes.filter(({ stroke }) => stroke?.layer === "boundary"))
          paintStroke(context, toPath(shape.paths, frame), shape, frame, scale);
        context.globalAlpha = 1;
      });
    }
    within(context, frame, scene?.box, () => {
      context.globalAlpha = stale ? 0.2 : 1;
      shapes.forEach(
        (shape, k) =>
          this.#shows(shape.stroke) && paintStroke(context, paths[k], shape, frame, scale),
      );
      context.globalAlpha = 1;
    });
  }

  /** For each row of today's points, its row in the scene, or −1. @returns {(row: number) => number} */
  #sceneRows() {
    const { store, stale, scene, solved } = this.board;
    const { ids } = store.experiment.points;
    const known = stale || !scene ? [] : (solved?.points.ids ?? []);
    if (known === ids) return (row) => row;
    const rows = new Map(known.map((id, row) => [id, row]));
    return (row) => rows.get(ids[row]) ?? -1;
  }

  /** The points come from the store, not the scene, so that they never lag the hand. @param {Frame} frame @param {(row: number) => number} inScene */
  #paintPoints(frame, inScene) {
    const { store, surface, radius, scene } = this.board;
    const { x1, x2, classes } = store.experiment.points;
    const rings = this.#shows({ layer: "support" }) ? 0 : MARK.support | MARK.ceiling;
    const mask = ~(rings | (this.#shows({ layer: "wrong" }) ? 0 : MARK.wrong));
    const symbols = classSymbols(store.experiment);
    const dots = x1.map((x, row) => ({
      x: frame.px(x),
      y: frame.py(x2[row]),
      symbol: symbols[classes[row]],
      mark: (scene?.marks[inScene(row)] ?? 0) & mask,
    }));
    this.#sheet.paint(surface, dots, radius);
    const chosen = dots[store.selectedRow];
    if (chosen) focusRing(surface.context, chosen.x, chosen.y, 2 * radius + 4);
  }

  /** @param {Frame} frame @param {(row: number) => number} inScene */
  #paintSlackValues(frame, inScene) {
    const { store, surface, radius, scene, scale, gestures } = this.board;
    const { x1, x2 } = store.experiment.points;
    const { xmin, xmax, ymin, ymax } = frame.box;
    let room = MOST_SLACK_LABELS;
    for (const row of this.#shows({ layer: "values" }) ? x1.keys() : [gestures.hovered]) {
      const [x, y, slack] = [x1[row], x2[row], scene?.losses?.loss[inScene(row)]];
      if (!slack || !(x > xmin && x < xmax && y > ymin && y < ymax) || room-- <= 0) continue;
      const rise = (2 * radius) / scale + 14;
      paintLabel(
        surface.context,
        frame,
        { x, y, text: `ξ = ${numeral(slack)}`, colour: "ink", pinned: false, rise },
        scale,
      );
    }
  }
}
