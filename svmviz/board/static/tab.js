// Opening this tab's experiment, and keeping its durable copy in sessionStorage.

import { ask } from "./connection.js";
import { toast } from "./dom.js";
import { Store } from "./store.js";

const KEY = "svmviz.draft";
/** Browsers allow about five million characters. */
const MAX_HISTORY_CHARACTERS = 2_000_000;

function storedDraft() {
  try {
    return JSON.parse(sessionStorage.getItem(KEY) ?? "null");
  } catch {
    return null;
  }
}

/** @type {WeakMap<object, string>} */
const written = new WeakMap();

/** The newest steps that fit, as a JSON array. @param {object[]} steps */
function newestSteps(steps) {
  const kept = [];
  let room = MAX_HISTORY_CHARACTERS / 2;
  for (const step of steps.toReversed()) {
    const text = written.get(step) ?? JSON.stringify(step);
    written.set(step, text);
    if ((room -= text.length) < 0) break;
    kept.unshift(text);
  }
  return `[${kept}]`;
}

/** @param {Store} store */
export function save({ experiment, view, hidden, past, future }) {
  const present = JSON.stringify({ experiment, view, hidden }).slice(1, -1);
  try {
    sessionStorage.setItem(
      KEY,
      `{${present},"past":${newestSteps(past)},"future":${newestSteps(future)}}`,
    );
  } catch {
    // With storage switched off the board still works, until a reload.
  }
}

/** A newly opened link wins, and can be undone. On a reload the stored draft wins. */
export async function openStore() {
  const stored = storedDraft();
  // Streamlit rewrites the address, so the link is read from the record of how the page was opened.
  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  const address = new URL(stored && arrival.type !== "navigate" ? location.origin : arrival.name);
  const { draft, link, fault, error } = await ask("open", {
    query: address.search,
    draft: stored?.experiment,
  });
  if (fault ?? error) toast(fault ?? error, true);
  if (!draft) return new Store(link);

  const store = new Store(draft, stored?.view);
  if (stored)
    Object.assign(store, { hidden: stored.hidden, past: stored.past, future: stored.future });
  if (link) store.edit(link);
  return store;
}
