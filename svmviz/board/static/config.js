// What Python tells the tab once: strings, colours and limits.

export const config = /** @type {Config} */ ({});

/** The palette in use. It is replaced, never changed, so it can be a cache key. */
export const theme = { colours: /** @type {Record<string, string>} */ ({}) };

/**
 * Translate a message and fill its {named} fields.
 * @param {string} message
 * @param {Record<string, string | number>} [values]
 */
export function tr(message, values = {}) {
  return (config.strings[message] || message).replace(/\{(\w+)\}/g, (_, name) => `${values[name]}`);
}

/**
 * Follow Streamlit's light or dark theme.
 * @param {HTMLElement} themed an element that has Streamlit's CSS variables
 * @returns {boolean} whether the palette changed
 */
export function adoptTheme(themed) {
  const paper = getComputedStyle(themed).getPropertyValue("--st-background-color").trim();
  const name = parseInt(paper.slice(3, 5), 16) < 128 ? "dark" : "light";
  if (!paper || document.documentElement.dataset.svmTheme === name) return false;
  theme.colours = config.colours[name];
  document.documentElement.dataset.svmTheme = name;
  for (const [role, colour] of Object.entries(theme.colours)) {
    document.documentElement.style.setProperty(`--svm-${role}`, colour);
  }
  return true;
}

/** @param {number} value @param {number} [digits] */
export function numeral(value, digits = 3) {
  const rounded = Number(value.toPrecision(digits));
  const size = Math.abs(rounded);
  const extreme = size !== 0 && (size < 1e-4 || size >= 1e7);
  return (extreme ? rounded.toExponential() : `${rounded}`).replace("-", "−");
}

/** A preset's names are translated; a file's own are not. @param {Experiment} experiment @returns {[string, string]} */
export function axisNames({ names, source }) {
  const [across, up] = names.axes ?? ["x₁", "x₂"];
  return source.data === "own" ? [across, up] : [tr(across), tr(up)];
}
