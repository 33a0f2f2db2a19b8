// The page around a console program. quadrille/programs/page.py calls what is listed here.

import { byId } from "../page.js";
import { ask, endQuestions, hasAnswer, send, takeAnswer } from "./answers.js";
import { clearLog, latestOutput, write } from "./log.js";
import { alarm, useDesktopPaths } from "./runtime-patches.js";
import { clearQueue, connect, inTurn, queuePause, restart, waits } from "./waiting.js";

const program = byId("program");
const choices = [...byId("choices").querySelectorAll("button")].filter(({ id }) => id !== "use-published");

/** @type {(phrase: string, value?: string) => void} */
function note(phrase, value = "") {
  inTurn(() => write("note", (program.getAttribute(`data-${phrase}`) ?? "").replace("{value}", value)));
}

/** @param {string[]} buttons Their ids. */
function offer(...buttons) {
  inTurn(() => {
    program.dataset.state = "ended";
    for (const button of choices) button.hidden = !buttons.includes(button.id);
    endQuestions();
  });
}

function clear() {
  clearQueue({ shows: false });
  clearLog();
}

export const api = Object.assign(waits, {
  alarm,
  useDesktopPaths,
  inTurn,
  connect,
  restart,
  queuePause,
  clear,
  offer,
  note,
  ask,
  send,
  hasAnswer,
  takeAnswer,
  lastLine: () => latestOutput(1),
  /** @type {(kind: import("./screen.js").Kind, text: string) => void} */
  write: (kind, text) => inTurn(() => write(kind, text)),
  /** @param {string} [initial] */
  prompt(initial = "") {
    clearQueue({ shows: true });
    return prompt(latestOutput(24), initial);
  },
  skipQueue: () => clearQueue({ shows: false }),
});
Object.assign(program, { api });

// A phone's keyboard covers the page without making it smaller, unless the page asks what is left.
function fitAboveKeyboard() {
  if (!visualViewport || visualViewport.scale > 1.01) return;
  const { style } = /** @type {HTMLElement} */ (program.parentElement);
  style.top = `${visualViewport.offsetTop}px`;
  style.height = `${visualViewport.height}px`;
}
for (const kind of ["resize", "scroll"]) visualViewport?.addEventListener(kind, fitAboveKeyboard);
