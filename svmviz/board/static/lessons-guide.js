// The words beside a step's board: predict, try, then the explanation with the learner's numbers.

import { config, tr } from "./config.js";
import { button, el, setText } from "./dom.js";
import { course } from "./lessons-course.js";
import { notices } from "./readouts.js";

/** @typedef {import("./lessons-stage.js").Stage} Stage */

/** Another page of the app. @param {string} path */
export function pageAddress(path) {
  const address = new URL(path, location.href);
  if (new URLSearchParams(location.search).has("lang"))
    address.searchParams.set("lang", config.language);
  return address.href;
}

/** @param {string} name @param {string} heading @param {...(Node | false | null)} children */
function phase(name, heading, ...children) {
  const attributes = { class: `phase ${name}`, "data-testid": name, tabindex: -1 };
  return el("section", attributes, el("h4", {}, heading), ...children);
}

/** @param {Stage} stage @param {import("./lessons-course.js").Place} place @param {boolean} quiz */
export function guide(stage, place, quiz) {
  const { step, work, board } = stage;
  const choices = /** @type {string[]} */ (step.choices).map((text, k) =>
    button(text, () => ((work.guess = k + 1), update(), trying.focus({ preventScroll: true }))),
  );
  const outcome = el("p", { class: "outcome", "data-testid": "outcome" });
  const predicting = phase(
    "predict",
    quiz ? tr("Question") : tr("Predict"),
    el("p", {}, step.ask),
    el("div", { class: "choices" }, ...choices),
    outcome,
  );
  const hint = el("p", { class: "quiet", role: "status" });
  const askHint = button(tr("Hint"), () => ((work.hinted = true), update(), showMe.focus()));
  const showMe = button(quiz ? tr("Show the answer") : tr("Show me"), () => {
    stage.solve();
    trying.focus({ preventScroll: true });
  });
  const help = el("div", { class: "toolbar" }, askHint, showMe);
  const trying = phase("try", tr("Try it"), el("p", {}, step.task), hint, help);
  const explanation = el("p", { "data-testid": "explanation" });
  const earlier = el("p", { class: "quiet" }, tr("These numbers are from when the goal was met."));
  const deeper = step.more && { href: pageAddress(step.more), target: "_blank", rel: "noopener" };
  const explaining = phase(
    "why",
    quiz ? tr("Answer") : tr("Why"),
    explanation,
    earlier,
    deeper && el("a", deeper, tr("Go deeper, in a new tab")),
  );
  const cheer = el("p", { class: "unseen", role: "status" });

  const root = el("div", { class: "guide" });

  function update() {
    // On a phone these words are above the board, which must not move under a finger.
    if (stage.store.held && getComputedStyle(root).display === "contents") return;
    const { met, guess } = work;
    const undecided = Boolean(step.ask) && guess === null && !met;
    predicting.hidden = !step.ask;
    choices.forEach((choice, k) => {
      choice.ariaPressed = `${guess === k + 1}`;
      choice.hidden = met;
    });
    const answer = step.choices[step.right - 1];
    outcome.hidden = !met;
    outcome.dataset.tone = guess === step.right ? "good" : "";
    if (guess === step.right) setText(outcome, tr("You were right: {answer}", { answer }));
    else if (guess === null) setText(outcome, tr("The answer: {answer}", { answer }));
    else setText(outcome, tr("Not as you expected. The answer: {answer}", { answer }));
    trying.hidden = undecided;
    trying.dataset.met = `${met}`;
    setText(hint, work.hinted && !met ? step.hint : "");
    askHint.hidden = work.hinted || !step.hint;
    help.hidden = met;
    explaining.hidden = !explanation.textContent;
    setText(cheer, met ? tr("Goal met. The explanation follows.") : "");
  }

  board.onScene(({ reply }) => {
    earlier.hidden = Boolean(reply.met);
    if (reply.met) {
      work.met = true;
      work.explanations[config.language] = reply.explanation;
      course.finish(place);
      if (stage.own && stage.movesLine && !stage.own.reveal) {
        stage.own.reveal = true;
        board.refresh();
      }
    }
    const { explanations } = work;
    setText(explanation, explanations[config.language] ?? Object.values(explanations)[0] ?? "");
    update();
  });
  update();
  const parts = [el("h3", {}, step.title), el("p", { class: "say" }, step.say)];
  root.append(...parts, predicting, trying, explaining, notices(board), cheer);
  stage.store.watch(["gesture"], update, stage.signal);
  return root;
}
