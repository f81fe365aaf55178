// Where the reader is in the course, and what they have done. The outline and the step share it.

/** @typedef {{ name: string, title: string, parts: string[], quiz?: boolean, sheets?: any[] }} Entry */
/** @typedef {{ lesson: string, part: number }} Place */
/** @typedef {{ last?: Place, done: Record<string, boolean> }} Progress */

const KEY = "svmviz.lessons";

/** @returns {Progress} */
function stored() {
  try {
    const { last, done } = JSON.parse(localStorage.getItem(KEY) ?? "{}");
    return { last, done: { ...done } };
  } catch {
    return { done: {} };
  }
}

/** @param {Place} place */
export const keyOf = ({ lesson, part }) => `${lesson}/${part}`;

/** Every place, in order. @param {Entry[]} outline @returns {Place[]} */
export function places(outline) {
  return outline.flatMap(({ name, parts }) => parts.map((_, k) => ({ lesson: name, part: k + 1 })));
}

/** This page's address, for another step. @param {Place} place */
export function addressOf({ lesson, part }) {
  const address = new URL(location.href);
  address.searchParams.set("lesson", lesson);
  address.searchParams.set("part", `${part}`);
  return address.href;
}

/** Fires "move" for another step, and "change" for that or for progress. */
class Course extends EventTarget {
  /** @type {Place | null} */ place = null;
  progress = stored();

  /**
   * Carry on from the link's step, or else the last one seen.
   * @param {Entry[]} outline @returns {boolean} false if the link names no step of this course
   */
  enter(outline) {
    const query = new URLSearchParams(location.search);
    const lesson = query.get("lesson");
    const linked = lesson && { lesson, part: Number(query.get("part") ?? 1) };
    const wanted = this.place ?? (linked || this.progress.last);
    const all = places(outline);
    const found = wanted && all.find((place) => keyOf(place) === keyOf(wanted));
    this.go(found || all[0]);
    return Boolean(found || !linked);
  }

  /** @param {Place} place */
  go(place) {
    this.place = place;
    this.showAddress();
    this.#keep({ ...stored(), last: place });
    this.dispatchEvent(new Event("move"));
  }

  showAddress() {
    if (this.place && location.pathname.endsWith("/lessons"))
      history.replaceState(history.state, "", addressOf(this.place));
  }

  /** @param {Place} place */
  isDone(place) {
    return Boolean(this.progress.done[keyOf(place)]);
  }

  /** @param {Place} place */
  finish(place) {
    // Another tab may have finished other steps.
    const done = { ...this.progress.done, ...stored().done, [keyOf(place)]: true };
    if (!this.isDone(place)) this.#keep({ last: place, done });
  }

  forget() {
    this.#keep({ done: {} });
  }

  /** @param {Progress} progress */
  #keep(progress) {
    try {
      localStorage.setItem(KEY, JSON.stringify(progress));
    } catch {
      // With storage switched off, progress lasts until a reload.
      if (progress.last) progress.done = { ...this.progress.done, ...progress.done };
    }
    this.progress = progress;
    this.dispatchEvent(new Event("change"));
  }
}

export const course = new Course();
