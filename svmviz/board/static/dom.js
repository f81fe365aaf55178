// Building elements. Text only ever becomes text nodes, never markup.

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Record<string, any>} [attributes] functions are taken as event handlers
 * @param {...(Node | string | false | null | undefined)} children
 * @returns {HTMLElementTagNameMap[K]}
 */
export function el(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (value !== undefined) element.setAttribute(name, value);
  }
  element.append(.../** @type {(Node | string)[]} */ (children.filter(Boolean)));
  return element;
}

/** @param {string} viewBox @param {Record<string, string>[]} paths the attributes of each path */
export function icon(viewBox, ...paths) {
  const namespace = "http://www.w3.org/2000/svg";
  const svg = document.createElementNS(namespace, "svg");
  svg.setAttribute("viewBox", viewBox);
  svg.setAttribute("aria-hidden", "true");
  for (const attributes of paths) {
    const path = svg.appendChild(document.createElementNS(namespace, "path"));
    for (const [name, value] of Object.entries(attributes)) path.setAttribute(name, value);
  }
  return svg;
}

/** @param {string | Node} label @param {() => void} onclick @param {Record<string, any>} [more] */
export function button(label, onclick, more = {}) {
  return el("button", { type: "button", onclick, ...more }, label);
}

/** Change a text only if it differs, which spares a layout. @param {Node} node @param {string} text */
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/** @type {WeakMap<Element, string>} */
const shown = new WeakMap();

/**
 * Rebuild an element's children only when `data` has changed, so that focus and hover survive.
 * @template T
 * @param {Element} element @param {T} data @param {(data: T) => (Node | string)[]} build
 */
export function render(element, data, build) {
  const key = JSON.stringify(data ?? null);
  if (shown.get(element) === key) return;
  shown.set(element, key);
  element.replaceChildren(...build(data));
}

/** A brief message over the page. @param {string} text @param {boolean} [lasting] until closed */
export function toast(text, lasting = false) {
  document.querySelector(".svm-toast")?.remove();
  const note = el("div", { class: "svm svm-toast", role: "alert" }, el("span", {}, text));
  note.append(button("×", () => note.remove()));
  (document.fullscreenElement ?? document.body).append(note);
  if (!lasting) setTimeout(() => note.remove(), 6000);
}

/** @param {string} label @param {Record<string, string>} options by value @param {(value: string) => void} choose */
export function select(label, options, choose) {
  const entries = Object.entries(options).map(([value, text]) => el("option", { value }, text));
  const list = el("select", { "aria-label": label, title: label }, ...entries);
  list.addEventListener("change", () => choose(list.value));
  return list;
}
