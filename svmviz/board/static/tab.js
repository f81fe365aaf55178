// Opening this tab's experiment, and keeping its durable copy in sessionStorage.

import { ask } from "./connection.js";
import { arrival, display, opened } from "./display.js";
import { toast } from "./dom.js";
import { Store } from "./store.js";

const KEY = "svmviz.draft";
/** Browsers allow about five million characters. */
const MAX_HISTORY_CHARACTERS = 2_000_000;

function storedDraft() {
  // The boards embedded in one page would all share one draft.
  if (display.embedded) return null;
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
  if (display.embedded) return;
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

/** The secret that gives this tab the file of `svmviz FILE`. */
export const ticket = new URLSearchParams(opened.hash.slice(1)).get("ticket");
if (ticket) history.replaceState(history.state, "", location.pathname + location.search);

/** @param {URL} address @param {Experiment} [draft] */
async function open({ search, hash }, draft) {
  const reply = await ask("open", { query: search, fragment: hash, draft });
  if (reply.fault ?? reply.error) toast(reply.fault ?? reply.error, true);
  return reply;
}

/** A newly opened link wins, and can be undone. On a reload the stored draft wins. */
export async function openStore() {
  const stored = storedDraft();
  const reloaded = stored && arrival.type !== "navigate";
  const { draft, link } = await open(
    reloaded ? new URL(location.origin) : opened,
    stored?.experiment,
  );
  const store = draft ? new Store(draft, stored?.view) : new Store(link.experiment, link.view);
  if (stored)
    Object.assign(store, { hidden: stored.hidden, past: stored.past, future: stored.future });
  if (link && draft) store.restore(link);
  else if (link) store.hidden = link.hidden;

  // A link that differs only after the # does not load the page again.
  addEventListener("hashchange", async () => {
    const { link } = location.hash.startsWith("#points=")
      ? await open(new URL(location.href))
      : { link: null };
    if (link) store.restore(link);
  });
  return store;
}
