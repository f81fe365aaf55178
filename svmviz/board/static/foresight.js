// Solving a click before it happens.
//
// A hand rests for a moment before it clicks. If the answer for that place is already here, the
// point and its optimum appear in the very next frame, whatever the network's delay.

import { ask } from "./connection.js";
import { withPointAt } from "./tools.js";

/** So that a room of moving mice costs no more than a room of steady editors. */
const GAP_MS = 100;

export class Foresight {
  /** @type {XY | null} */ #wanted = null;
  /** @type {{ question: string, reply: Reply } | null} */ #known = null;
  #asking = false;
  #askedAt = -Infinity;
  #timer = 0;

  /** @param {import("./board.js").Board} board */
  constructor(board) {
    this.board = board;
  }

  /** @param {XY | null} pixel where a click would now add a point, if anywhere */
  expect(pixel) {
    const still = pixel?.[0] === this.#wanted?.[0] && pixel?.[1] === this.#wanted?.[1];
    this.#wanted = pixel;
    if (!still) void this.#ask();
  }

  async #ask() {
    const { board } = this;
    const { feed, store } = board;
    const pixel = this.#wanted;
    const wait = this.#askedAt + GAP_MS - performance.now();
    clearTimeout(this.#timer);
    if (!pixel || this.#asking || !feed.quick || board.replaying) return;
    if (wait > 0) return void (this.#timer = window.setTimeout(() => this.#ask(), wait));

    const points = withPointAt(board, pixel);
    const focus = { selected: points.ids.at(-1), probe: null };
    const body = { ...feed.question(), experiment: { ...store.experiment, points }, focus };
    [this.#asking, this.#askedAt] = [true, performance.now()];
    const reply = await ask(feed.kind, body, `${feed.channel} ahead`);
    [this.#asking, this.#known] = [false, { question: JSON.stringify(body), reply }];
    if (pixel[0] !== this.#wanted?.[0] || pixel[1] !== this.#wanted?.[1]) void this.#ask();
  }

  /** The reply to exactly the question that the board would ask now, if it is known. */
  take() {
    const known = this.#known;
    this.#known = null;
    const { feed } = this.board;
    return known && feed.idle && known.question === JSON.stringify(feed.question())
      ? known.reply
      : null;
  }
}
