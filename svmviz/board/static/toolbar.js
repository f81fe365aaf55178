// The buttons above a board.

import { brushClass, brushes } from "./classes.js";
import { config, tr } from "./config.js";
import { display, present } from "./display.js";
import { showShortcuts } from "./keyboard.js";
import { button, el, icon, render } from "./dom.js";
import { filtered } from "./points.js";
import { zoom } from "./tools.js";
import { fittedView } from "./view.js";

/** @typedef {import("./board.js").Board} Board */
/** @typedef {import("./store.js").Store} Store */

/** @param {number} classNumber */
export function classIcon(classNumber) {
  return icon("-1.5 -1.5 3 3", {
    d: config.symbols[classNumber],
    fill: `var(--svm-class${classNumber})`,
  });
}

/** A button that shows a line drawing. @param {string} label @param {string} outline @param {() => void} onclick */
export function iconButton(label, outline, onclick) {
  return button(icon("0 0 16 16", { d: outline }), onclick, {
    class: "drawn",
    title: label,
    "aria-label": label,
  });
}

/** @param {string} label @param {...HTMLElement} buttons */
export function group(label, ...buttons) {
  return el("div", { class: "group", role: "group", "aria-label": label }, ...buttons);
}

/** Make a button switch the presentation on and off. @param {(toggle: () => void) => HTMLElement} make @param {AbortSignal} signal */
export function presentButton(make, signal) {
  const control = make(() => present(!display.presenting));
  const update = () => (control.ariaPressed = `${display.presenting}`);
  display.addEventListener("change", update, { signal });
  update();
  return control;
}

/** @param {Store} store */
function layerRows(store) {
  const layers = {
    regions: tr("Shaded regions"),
    boundary: tr("Boundary"),
    margins: tr("Margins"),
    support: tr("Support vectors"),
    slack: tr("Slack sticks"),
    values: tr("Slack values"),
    wrong: tr("Misclassified points"),
    normal: tr("w and the margin ruler (linear)"),
    ghost: tr("Boundary before the last edit"),
  };
  return Object.entries(layers).map(([layer, label]) => {
    const toggle = () =>
      store.choose({
        hidden: [...store.hidden.filter((name) => name !== layer), ...(box.checked ? [] : [layer])],
      });
    const box = el("input", { type: "checkbox", onchange: toggle });
    box.checked = !store.hidden.includes(layer);
    return el("label", {}, box, label);
  });
}

/** A drop-down that closes on Escape or a press elsewhere. @param {HTMLElement} summary @param {HTMLElement[]} rows @param {AbortSignal} signal */
function menu(summary, rows, signal) {
  const details = el("details", { class: "menu" }, summary, el("div", {}, ...rows));
  details.addEventListener("keydown", ({ key }) => key === "Escape" && (details.open = false));
  document.addEventListener(
    "pointerdown",
    ({ target }) => {
      if (details.open && !details.contains(/** @type {Node} */ (target))) details.open = false;
    },
    { signal },
  );
  return details;
}

/** @param {Store} store @param {AbortSignal} signal */
export function undoKeys(store, signal) {
  document.addEventListener(
    "keydown",
    (event) => {
      const typing = /** @type {Element} */ (event.target).matches(
        "input:not([type=range], [type=checkbox]), textarea",
      );
      const key = event.key.toLowerCase();
      if (typing || !(event.ctrlKey || event.metaKey) || (key !== "z" && key !== "y")) return;
      event.preventDefault();
      if (key === "y" || event.shiftKey) store.redo();
      else store.undo();
    },
    { signal },
  );
}

/** @param {Board} board @param {HTMLElement} root @param {AbortSignal} signal */
function viewButtons(board, root, signal) {
  const { store } = board;
  const fullScreen = () =>
    void (document.fullscreenElement ? document.exitFullscreen() : root.requestFullscreen());
  const views = group(
    tr("View"),
    iconButton(tr("Zoom out"), "M3.5 8h9", () => zoom(board, 1 / 1.4)),
    iconButton(tr("Zoom in"), "M3.5 8h9M8 3.5v9", () => zoom(board, 1.4)),
    iconButton(tr("Fit view"), "M2.5 3.5h11v9h-11zM6 9.5h.1M10 6.5h.1", () =>
      store.look(fittedView(store.experiment)),
    ),
  );
  if (document.fullscreenEnabled) {
    views.append(
      iconButton(tr("Full screen"), "M2.5 6V2.5H6m4 0h3.5V6m0 4v3.5H10m-4 0H2.5V10", fullScreen),
    );
  }
  const screen = "M2 3h12M3 3v7.5h10V3M8 10.5v1.5m0 0-2.5 2M8 12l2.5 2";
  const keys = "M1.5 4h13v8h-13zM4.5 6.7h.1M8 6.7h.1m3.3 0h.1M5.5 9.5h5";
  views.append(
    presentButton((toggle) => iconButton(tr("Present"), screen, toggle), signal),
    iconButton(tr("Keyboard shortcuts"), keys, showShortcuts),
  );
  views.classList.add("views");
  return views;
}

/**
 * @param {Board} board @param {HTMLElement} root what goes full screen @param {AbortSignal} signal
 * @param {string[]} [offered] the few tools of a small board, whose other buttons are in a menu
 */
export function toolbar(board, root, signal, offered) {
  const { store } = board;
  const tools = Object.entries({
    place: [tr("Place"), tr("Click to add a point, or drag one")],
    brush: [tr("Brush"), tr("Paint many points")],
    erase: [tr("Erase"), tr("Rub points out")],
    flip: [tr("Flip"), tr("Click a point to change its class")],
    probe: [tr("Probe"), tr("Read the model anywhere")],
    pan: [tr("Pan"), tr("Move the view. The right button does this with any tool")],
  }).map(([tool, [label, title]]) =>
    button(label, () => store.choose({ tool }), { title, value: tool }),
  );
  const classes = group(tr("Class of new points"));
  const undo = iconButton(tr("Undo"), "M6 3 3 6l3 3M3 6h6.5a3.5 3.5 0 0 1 0 7H7", () =>
    store.undo(),
  );
  const redo = iconButton(tr("Redo"), "m10 3 3 3-3 3m3-3H6.5a3.5 3.5 0 0 0 0 7H9", () =>
    store.redo(),
  );
  const clear = button(tr("Clear"), () =>
    store.edit({ points: filtered(store.experiment.points, () => false) }),
  );

  const update = () => {
    const choices = brushes(store.experiment);
    render(classes, choices, () =>
      choices.map(({ number, symbol, name }) => {
        const choose = () =>
          store.choose({ brush: number, tool: store.tool === "brush" ? "brush" : "place" });
        return el(
          "button",
          { type: "button", onclick: choose, value: number, title: name },
          classIcon(symbol),
          el("span", {}, name),
        );
      }),
    );
    classes.hidden = !choices.length;
    for (const tool of tools) tool.disabled = tool.value === "flip" && !choices.length;
    for (const choice of [...tools, ...classes.querySelectorAll("button")]) {
      const pressed = `${choice.value === store.tool || choice.value === `${brushClass(store)}`}`;
      if (choice.ariaPressed !== pressed) choice.ariaPressed = pressed;
    }
    undo.disabled = !store.past.length;
    redo.disabled = !store.future.length;
    clear.disabled = !store.experiment.points.ids.length;
  };
  store.watch(["experiment", "tools"], update, signal);
  update();
  undoKeys(store, signal);

  const [views, layers] = [viewButtons(board, root, signal), layerRows(store)];
  const row = (/** @type {HTMLElement[]} */ ...parts) => el("div", { class: "toolbar" }, ...parts);
  if (!offered) {
    const toolGroup = group(tr("Tool"), ...tools);
    toolGroup.classList.add("tools");
    const layersMenu = menu(el("summary", {}, tr("Layers")), layers, signal);
    return row(classes, toolGroup, group(tr("History"), undo, redo, clear), layersMenu, views);
  }
  const others = tools.filter(({ value }) => !offered.includes(value));
  const dots = icon("0 0 16 16", { d: "M3 8h.1M8 8h.1M13 8h.1", "stroke-width": "2.4" });
  const more = el("summary", { class: "drawn", title: tr("More"), "aria-label": tr("More") }, dots);
  return row(
    classes,
    group(tr("Tool"), ...tools.filter((tool) => !others.includes(tool))),
    group(tr("History"), undo, redo),
    menu(more, [row(group(tr("Tool"), ...others), clear), row(views), ...layers], signal),
  );
}
