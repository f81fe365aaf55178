// The settings that act while they move.

import { config, numeral, tr } from "./config.js";
import { el, toast } from "./dom.js";

/** @typedef {import("./store.js").Store} Store */
/** @typedef {{ field: string, symbol: string, help: string, range: XY, linear?: boolean, applies: (experiment: Experiment) => boolean }} Setting */

/** @param {string} [fixed] a kernel that stands in for the experiment's @returns {Setting[]} */
const settings = (fixed) => [
  {
    field: "C",
    symbol: "C",
    help: tr("The price of each unit of slack. Higher fits the points more tightly."),
    range: [1e-3, 1e4],
    applies: ({ margin, task }) =>
      task === "regression" || (task !== "novelty" && margin === "soft"),
  },
  {
    field: "epsilon",
    symbol: "ε",
    help: tr("Half the tube's height. Errors smaller than this cost nothing."),
    range: [0, 2],
    linear: true,
    applies: ({ task }) => task === "regression",
  },
  {
    field: "nu",
    symbol: "ν",
    help: tr(
      "At most this share of the points are outliers, and at least this share are support vectors.",
    ),
    range: [0.01, 1],
    linear: true,
    applies: ({ task }) => task === "novelty",
  },
  {
    field: "gamma",
    symbol: "γ",
    help: tr("The kernel's scale. For RBF, higher gives each point a shorter reach."),
    range: [0.01, 1000],
    applies: ({ kernel }) => (fixed ?? kernel) !== "linear",
  },
];

/** A slider, logarithmic unless `linear`, with a box for any value within the limits. @param {Store} store @param {Setting} setting @param {AbortSignal} signal */
function slider(store, { field, symbol, help, range, linear, applies }, signal) {
  let gesture = {};
  const toTrack = linear ? Number : Math.log10;
  const fromTrack = (/** @type {number} */ at) => (linear ? at : Number((10 ** at).toPrecision(2)));
  const [min, max] = range.map(toTrack);
  const track = el("input", {
    type: "range",
    min,
    max,
    step: linear ? 0.01 : 0.05,
    "aria-label": symbol,
    oninput: () => store.edit({ [field]: fromTrack(track.valueAsNumber) }, { gesture }),
    onchange: () => (gesture = {}),
    onpointerdown: () => store.hold(true),
    onpointerup: () => store.hold(false),
    onpointercancel: () => store.hold(false),
  });
  const box = el("input", {
    type: "text",
    inputmode: "decimal",
    "aria-label": tr("Value of {name}", { name: symbol }),
  });
  const row = el("div", { class: "slider", title: help }, el("b", {}, symbol), track, box);

  const update = () => {
    const value = store.experiment[field];
    row.hidden = !applies(store.experiment);
    if (track.ariaValueText === `${value}`) return;
    track.ariaValueText = `${value}`;
    track.valueAsNumber = toTrack(value);
    track.style.setProperty("--filled", `${(100 * (track.valueAsNumber - min)) / (max - min)}%`);
    box.value = numeral(value, 6);
  };
  box.addEventListener("change", () => {
    const [low, high] = config.limits[field];
    const typed = box.value.trim();
    const value = Number(typed.replace(",", ".").replace("−", "-") || NaN);
    if (/^[1-9]\d{0,2},\d{3}$/.test(typed)) {
      toast(
        tr("“{text}” can be read in two ways. Leave out the comma, or use a decimal point.", {
          text: typed,
        }),
      );
    } else if (value >= low && value <= high) store.edit({ [field]: value });
    else
      toast(
        tr("{name} must be a number from {low} to {high}.", {
          name: symbol,
          low: numeral(low),
          high: numeral(high),
        }),
      );
    box.value = numeral(store.experiment[field], 6);
  });
  store.watch(["experiment"], update, signal);
  update();
  return row;
}

/** @param {Store} store @param {AbortSignal} signal @param {string} [kernel] if not the experiment's */
export function sliders(store, signal, kernel) {
  const rows = settings(kernel).map((setting) => slider(store, setting, signal));
  const none = el("p", { class: "quiet" }, tr("A linear hard margin has nothing to tune."));
  const update = () => (none.hidden = rows.some((row) => !row.hidden));
  store.watch(["experiment"], update, signal);
  update();
  return el("section", { class: "sliders" }, ...rows, none);
}
