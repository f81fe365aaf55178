// How the classes appear, and which ones a hand can place. scene/symbols.py has the same rule.

import { tr } from "./config.js";

const CLASSES = [...Array(10).keys()];
const BYSTANDER = CLASSES.length;

/** The classes of +1 and −1; null is all the others. @param {Experiment} experiment @returns {[number, number | null]} */
const sides = ({ positive, negative }) => (positive === null ? [1, 0] : [positive, negative]);

/** For each class number, its index in the palette. @param {Experiment} experiment */
export function classSymbols(experiment) {
  if (experiment.task === "multi") return CLASSES;
  const [positive, negative] = sides(experiment);
  return CLASSES.map((number) => {
    if (number === positive || experiment.task !== "binary") return 1;
    return negative === null || negative === number ? 0 : BYSTANDER;
  });
}

/** The classes that new points can have. @param {Experiment} experiment @returns {{ number: number, symbol: number, name: string }[]} */
export function brushes(experiment) {
  const { task, names, points } = experiment;
  const title = (/** @type {number} */ number) =>
    names.classes[number] ?? String.fromCharCode(65 + number);
  if (task === "multi")
    return CLASSES.map((number) => ({ number, symbol: number, name: title(number) }));
  if (task !== "binary") return [];
  const [positive, negative] = sides(experiment);
  const rival =
    negative ?? points.classes.find((number) => number !== positive) ?? Number(positive === 0);
  const named = names.classes.length > 0 || experiment.positive !== null;
  return [
    { number: positive, symbol: 1, name: named ? title(positive) : "+1" },
    {
      number: rival,
      symbol: 0,
      name: negative === null ? tr("the rest") : named ? title(rival) : "−1",
    },
  ];
}

/** The class that the brush really gives. @param {import("./store.js").Store} store */
export function brushClass({ experiment, brush }) {
  const choices = brushes(experiment).map(({ number }) => number);
  return choices.includes(brush) ? brush : (choices[0] ?? 1);
}

/** The class after this one. @param {Experiment} experiment @param {number} number @param {boolean} [inUse] skip unused classes */
export function nextClass(experiment, number, inUse = false) {
  const all = brushes(experiment).map((brush) => brush.number);
  if (experiment.task !== "multi") return number === all[0] ? all[1] : (all[0] ?? number);
  const cycle = all.filter(
    (other) => !inUse || other < 2 || experiment.points.classes.includes(other),
  );
  return cycle.find((other) => other > number) ?? cycle[0];
}
