// The text box. As in a terminal, what is typed before its question waits for it.

import { byId } from "../page.js";
import { latestOutput } from "./log.js";
import { wait, wakeFor } from "./waiting.js";

const SECOND_TAP_MS = 700;

const [program, form, cancel] = ["program", "reply", "cancel"].map(byId);
const box = /** @type {HTMLInputElement} */ (byId("answer"));
const label = box.getAttribute("aria-label") ?? "";
/** @type {(string | undefined)[]} No text is the end of input. */
const answers = [];
let sentAt = Number.NEGATIVE_INFINITY;

/** @type {(isSecret: boolean, initial?: string) => void} A question with an initial answer can be cancelled. */
export function ask(isSecret, initial) {
  wait("answer", (wake) => answers.length && wake());
  if (answers.length) return;
  program.dataset.state = "asking";
  box.type = isSecret ? "password" : "text";
  box.setAttribute("aria-label", latestOutput(1).trim() || label);
  cancel.hidden = initial === undefined;
  if (initial) box.value = initial;
  queueMicrotask(takeFocus); // once the page is ready, and no longer inert
  if (initial) box.setSelectionRange(0, initial.length);
}

function takeFocus() {
  if (!document.querySelector("dialog[open]")) box.focus({ preventScroll: true });
}

export const hasAnswer = () => answers.length > 0;
export const takeAnswer = () => answers.shift();

export function endQuestions() {
  answers.length = 0;
  box.value = "";
  // Not on "Play again": one Enter too many would take the ending away.
  if (form.contains(document.activeElement)) byId("scroller").focus();
}

/** @param {string} [answer] */
export function send(answer) {
  answers.push(answer);
  Object.assign(box, { value: "", type: "text" });
  program.dataset.state = "running";
  if (!box.offsetParent) box.blur(); // it has gone, and a turtle's keys must not come here
  byId("scroller").scrollTop = 0;
  wakeFor("answer");
}

// Enter clicks this too. A sandboxed frame would get no "submit" event.
byId("send").addEventListener("click", (event) => {
  event.preventDefault();
  // The second tap of a double tap would answer the next question with nothing.
  if (event.detail && !box.value && event.timeStamp - sentAt < SECOND_TAP_MS) return;
  sentAt = box.value ? event.timeStamp : Number.NEGATIVE_INFINITY;
  send(box.value);
});
byId("send").addEventListener("mousedown", (event) => event.preventDefault()); // the keyboard stays up
cancel.addEventListener("click", () => send());
box.addEventListener("keydown", (event) => {
  const isEnd = event.ctrlKey && event.key === "d" && !box.value;
  const isCancel = event.key === "Escape" && !cancel.hidden;
  if (isEnd || isCancel || (event.key === "Enter" && event.repeat)) event.preventDefault();
  if ((isEnd || isCancel) && !event.repeat) send();
});
byId("scroller").addEventListener("click", () => getSelection()?.isCollapsed && takeFocus());
