// Asks foresight's questions, on a line of its own that a press does not hold up.

import { config } from "./config.js";
import { ask } from "./connection.js";
import { leave } from "./mailbox.js";

onmessage = async ({ data: { number, kind, question, language, mailbox } }) => {
  config.language = language;
  const text = JSON.stringify(await ask(kind, JSON.parse(question)));
  if (mailbox) leave(mailbox, number, text);
  postMessage({ number, text });
};
