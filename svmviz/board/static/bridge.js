// Streamlit's patches come in, and the tab's draft goes out when nothing is happening.

import { config } from "./config.js";
import { save, ticket } from "./tab.js";
import { fittedView } from "./view.js";

const QUIET_MS = 300;
const CONNECTION = "data-test-connection-state";
const SCRIPT = "data-test-script-state";
const LONGEST_RERUN_MS = 8000;

export class Bridge {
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
    for (const type of ["pointerleave", "focusout"]) {
      document.addEventListener(
        type,
        (event) => {
          const from = /** @type {Element} */ (event.target);
          const to = /** @type {Element | null} */ (
            /** @type {FocusEvent} */ (event).relatedTarget
          );
          if (this.#dirty && from.closest?.(".svm") && !to?.closest(".svm")) this.#commit();
        },
        true,
      );
    }
  }

  /** @param {Component} component */
  receive(component) {
    this.#component = component;
    const { session, patches } = component.data;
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
    if ("strings" in component.data.config && !news) this.#commitSoon();
    if (news && this.#applied) this.#commitSoon();
    else if (news) this.#commit();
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
        this.#commit();
      } else if (app.getAttribute(SCRIPT) === "notRunning") resume();
    }).observe(document.body, { subtree: true, attributeFilter: [CONNECTION, SCRIPT] });
  }

  #commitSoon() {
    this.#dirty = true;
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(() => this.#commit(), QUIET_MS);
  }

  #commit() {
    const { experiment, view, selected, held, hidden } = this.store;
    if (held) return;
    clearTimeout(this.#timer);
    this.#dirty = false;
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
