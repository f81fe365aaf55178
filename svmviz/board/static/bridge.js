// Streamlit's patches come in, and the tab's draft goes out when nothing is happening.

import { config } from "./config.js";
import { save, ticket } from "./tab.js";
import { fittedView } from "./view.js";

const QUIET_MS = 300;
const CONNECTION = "data-test-connection-state";
const SCRIPT = "data-test-script-state";
const LONGEST_RERUN_MS = 8000;

/** Whether the event takes the hand off the board, or happens away from it. @param {Event} event */
function isElsewhere(event) {
  const { type, target, relatedTarget, pointerType } = /** @type {PointerEvent} */ (event);
  if (type === "pointerleave" && pointerType === "touch") return false; // every tap ends so
  const onBoard = (/** @type {any} */ node) => Boolean(node?.closest?.(".svm"));
  return type.endsWith("down") ? !onBoard(target) : onBoard(target) && !onBoard(relatedTarget);
}

export class Bridge {
  #committedOutline = "";
  #session = "";
  #applied = 0;
  #timer = 0;
  #dirty = false;
  /** @type {Component | null} */ #component = null;

  /** @param {import("./store.js").Store} store */
  constructor(store) {
    this.store = store;
    store.watch(["experiment", "view", "focus", "gesture", "tools", "look"], () =>
      this.#commitSoon(),
    );
    this.#followReconnections();
    addEventListener("pagehide", () => save(store));
    // A hand that leaves for the sidebar should find it up to date.
    for (const type of ["pointerleave", "focusout", "pointerdown", "keydown"])
      document.addEventListener(
        type,
        (event) => this.#dirty && isElsewhere(event) && this.#commit(),
        true,
      );
  }

  /** @param {Component} component */
  receive(component) {
    this.#component = component;
    const { session, patches, following } = component.data;
    let news = session !== this.#session;
    if (news) [this.#session, this.#applied] = [session, 0];
    for (const patch of patches) {
      if (patch.number <= this.#applied) continue;
      this.#applied = patch.number;
      if ("select" in patch) this.store.focus(patch.select);
      else if ("snapshot" in patch) this.store.restore(patch.snapshot);
      else this.store.edit(patch.fields);
      news = true;
    }
    if (!news && ("strings" in component.data.config || (following && this.#dirty)))
      this.#commitSoon();
    if (news && this.#applied) this.#commitSoon();
    else if (news) this.#commitAnew();
  }

  /** A restarted server's new session ignores widgets until it has run once, so they wait for it. */
  #followReconnections() {
    const { dataset } = document.documentElement;
    let timer = 0;
    const resume = () => delete dataset.svmAway;
    new MutationObserver((changes) => {
      const app = /** @type {Element} */ (changes[0].target);
      if (app.getAttribute(CONNECTION) !== "CONNECTED") {
        clearTimeout(timer);
        dataset.svmAway = "";
      } else if (changes.some(({ attributeName }) => attributeName === CONNECTION)) {
        timer = window.setTimeout(resume, LONGEST_RERUN_MS);
        this.#commitAnew();
      } else if (app.getAttribute(SCRIPT) === "notRunning") resume();
    }).observe(document.body, { subtree: true, attributeFilter: [CONNECTION, SCRIPT] });
  }

  /** For a session that has no draft. If a drag is in the way, it goes when that ends. */
  #commitAnew() {
    this.#committedOutline = "";
    this.#commit();
  }

  #commitSoon() {
    this.#dirty = true;
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(() => {
      if (this.#component?.data.following || this.#outline !== this.#committedOutline)
        this.#commit();
      else if (!this.store.held) save(this.store);
    }, QUIET_MS);
  }

  /** What the sidebar depends on. Unless the page follows the board, the rest needs no run. */
  get #outline() {
    const { experiment } = this.store;
    const classes = [...new Set(experiment.points.classes)];
    const settings = { ...experiment, points: classes, C: 0, gamma: 0, epsilon: 0, nu: 0 };
    const { svmTheme } = document.documentElement.dataset;
    return JSON.stringify([settings, this.#applied, config.language, svmTheme]);
  }

  #commit() {
    const { experiment, view, selected, held, hidden } = this.store;
    if (held) return;
    clearTimeout(this.#timer);
    [this.#dirty, this.#committedOutline] = [false, this.#outline];
    save(this.store);
    const draft = {
      session: this.#session,
      applied: this.#applied,
      experiment,
      view,
      fitted: JSON.stringify(view) === JSON.stringify(fittedView(experiment)),
      hidden,
      ticket,
      language: config.language,
      theme: document.documentElement.dataset.svmTheme,
      selected,
    };
    this.#component?.setStateValue("draft", draft);
  }
}
