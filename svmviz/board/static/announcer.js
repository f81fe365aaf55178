// The result in words, for screen readers.

import { el, setText } from "./dom.js";

/** A drag would otherwise be read out many times a second. */
const SETTLE_MS = 700;

/** @param {import("./board.js").Board} board @param {string} [title] */
export function announcer(board, title) {
  const region = el("p", { class: "unseen", role: "status", "data-testid": "announcement" });
  const listed = (/** @type {Stat[]} */ stats) =>
    stats.map(({ label, value }) => `${label}: ${value}`);
  const speak = () => {
    const { scene } = board;
    const card = scene?.card
      ? [scene.card.title, ...listed(scene.card.stats), scene.card.sentence]
      : [];
    const notices = scene?.notices.map(({ text }) => text) ?? [];
    const parts = [
      title,
      board.status[0],
      ...listed(scene?.stats ?? []),
      ...card,
      scene?.caption,
      ...notices,
    ];
    setText(region, parts.filter(Boolean).join(". ").replaceAll("..", "."));
  };
  let timer = 0;
  board.onScene(() => {
    clearTimeout(timer);
    timer = window.setTimeout(speak, SETTLE_MS);
  });
  return region;
}
