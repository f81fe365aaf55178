// The entry point of every component: one bridge, and the layout that the page asked for.

import { Bridge } from "./bridge.js";
import { adoptTheme, config } from "./config.js";
import { dials, gram, lift, predict } from "./kernels.js";
import { outline } from "./lessons-outline.js";
import { lessons } from "./lessons.js";
import { lookout } from "./lookout.js";
import { maths, ownLine } from "./maths.js";
import { playground } from "./playground.js";
import { solvers } from "./solvers.js";
import { openStore } from "./tab.js";

/** @typedef {(store: import("./store.js").Store, data: any, signal: AbortSignal) => HTMLElement} Layout */
/** @type {Record<string, Layout>} */
const LAYOUTS = {
  playground,
  solvers,
  maths,
  ownLine,
  lift,
  gram,
  predict,
  dials,
  lessons,
  outline,
};

/** @type {(value?: unknown) => void} */
let configured = () => {};
const opened = new Promise((resolve) => (configured = resolve))
  .then(openStore)
  .then((store) => new Bridge(store));

/** @type {WeakMap<HTMLElement, { key: string, life: AbortController }>} */
const mounted = new WeakMap();

/**
 * Streamlit calls this again whenever its data or theme changes; only new data rebuilds a layout.
 * @param {Component} component
 * @returns {Promise<() => void>} what to call when the component leaves the page
 */
export async function mount(component) {
  const { parentElement: host, data } = component;
  if (data.kind === "bridge") {
    Object.assign(config, data.config);
    document.documentElement.lang = config.language;
    if (config.remember)
      document.cookie = `svmviz-language=${config.language}; path=/; max-age=31536000; samesite=lax`;
    const recoloured = adoptTheme(host);
    configured();
    const bridge = await opened;
    bridge.receive(component);
    if (recoloured) bridge.store.tell("look");
    return () => {};
  }
  if (data.kind === "lookout") return lookout(component);
  const { store } = await opened;
  const key = JSON.stringify(data);
  if (mounted.get(host)?.key !== key) {
    mounted.get(host)?.life.abort();
    const life = new AbortController();
    mounted.set(host, { key, life });
    const root = host.appendChild(LAYOUTS[data.kind](store, data, life.signal));
    life.signal.addEventListener("abort", () => root.remove());
  }
  return () => {
    mounted.get(host)?.life.abort();
    mounted.delete(host);
  };
}
