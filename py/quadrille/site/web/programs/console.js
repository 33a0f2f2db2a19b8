// The page around a console program. quadrille/programs/stage.py calls what is listed here.

import { byId } from "../page.js";
import { ask, endQuestions, takeAnswer } from "./answers.js";
import { clearLog, latestOutput, write } from "./log.js";
import { alarm } from "./runtime-patches.js";
import { clearBacklog, connect, inTurn, postpone, restart, waits } from "./waiting.js";

const program = byId("program");

/** @type {(phrase: string, value?: string) => void} */
function note(phrase, value = "") {
  inTurn(() => write("note", (program.getAttribute(`data-${phrase}`) ?? "").replace("{value}", value)));
}

/** @param {string} button The one to offer, if any. */
function end(button) {
  inTurn(() => {
    program.dataset.state = "ended";
    if (button) byId(button).hidden = false;
    endQuestions();
  });
}

function clear() {
  clearBacklog({ shows: false });
  clearLog();
  for (const button of ["play-again", "carry-on"]) byId(button).hidden = true;
}

export const stage = Object.assign(waits, {
  alarm,
  connect,
  restart,
  postpone,
  clear,
  end,
  note,
  ask,
  takeAnswer,
  lastLine: () => latestOutput(1),
  /** @type {(kind: import("./screen.js").Kind, text: string) => void} */
  write: (kind, text) => inTurn(() => write(kind, text)),
  /** @param {string} [usual] */
  prompt(usual = "") {
    clearBacklog({ shows: true });
    return prompt(latestOutput(24), usual);
  },
  giveUp() {
    clearBacklog({ shows: false });
    note("cannot_block");
    end("");
  },
});
Object.assign(program, { stage });

// A phone's keyboard covers the page without making it smaller, unless the page asks what is left.
function fitAboveKeyboard() {
  if (!visualViewport || visualViewport.scale > 1.01) return;
  const { style } = /** @type {HTMLElement} */ (program.parentElement);
  style.top = `${visualViewport.offsetTop}px`;
  style.height = `${visualViewport.height}px`;
}
for (const kind of ["resize", "scroll"]) visualViewport?.addEventListener(kind, fitAboveKeyboard);
