// Solving a click before it happens.
//
// A hand rests for a moment before it clicks. If the answer for that place is already here, the
// point and its optimum appear in the very next frame, whatever the network's delay.

import { config } from "./config.js";
import { collect, newMailbox } from "./mailbox.js";
import { withPointAt } from "./tools.js";

/** So that a room of moving mice costs no more than a room of steady editors. */
const GAP_MS = 100;
/** Chromium holds a page's messages until the frame after a press, so a press waits this long. */
const LONGEST_WAIT_MS = 10;

const mailbox = newMailbox();
/** @type {Worker | undefined} */
let worker;
let lastNumber = 0;

export class Foresight {
  /** @type {XY | null} */ #wanted = null;
  /** @type {{ number: number, question: string, text: string | null } | null} */ #asked = null;
  #askedAt = -Infinity;
  #timer = 0;

  /** @param {import("./board.js").Board} board */
  constructor(board) {
    this.board = board;
    worker ??= new Worker(new URL("foresight-worker.js", import.meta.url), { type: "module" });
    worker.onmessage = ({ data: { number, text } }) => {
      if (!this.#asked || this.#asked.number !== number) return;
      this.#asked.text = text;
      this.#ask();
    };
  }

  /** @param {XY | null} pixel where a click would now add a point, if anywhere */
  expect(pixel) {
    const still = pixel?.[0] === this.#wanted?.[0] && pixel?.[1] === this.#wanted?.[1];
    this.#wanted = pixel;
    if (!still) this.#ask();
  }

  #ask() {
    const { board } = this;
    const { feed, store } = board;
    const wait = this.#askedAt + GAP_MS - performance.now();
    clearTimeout(this.#timer);
    if (!this.#wanted || this.#asked?.text === null || !feed.quick || board.replaying) return;
    if (wait > 0) return void (this.#timer = window.setTimeout(() => this.#ask(), wait));

    const points = withPointAt(board, this.#wanted);
    const focus = { selected: points.ids.at(-1), probe: null };
    const body = { ...feed.question(), experiment: { ...store.experiment, points }, focus };
    const question = JSON.stringify(body);
    if (question === this.#asked?.question) return;
    this.#asked = { number: ++lastNumber, question, text: null };
    this.#askedAt = performance.now();
    worker?.postMessage({ ...this.#asked, kind: feed.kind, language: config.language, mailbox });
  }

  /** The reply to exactly the question that the board would ask now, if it is known. @returns {Reply | null} */
  take() {
    const [asked, { feed }] = [this.#asked, this.board];
    this.#asked = this.#wanted = null;
    if (!asked || !feed.idle || asked.question !== JSON.stringify(feed.question())) return null;
    const text = asked.text ?? (mailbox && collect(mailbox, asked.number, LONGEST_WAIT_MS));
    const reply = text && JSON.parse(text);
    return reply?.scene ? reply : null;
  }
}
