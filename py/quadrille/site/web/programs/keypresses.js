// The entry that a program which reads single keys adds to its page. From its first look for a key
// until its next question, each key is an answer of its own.

import { byId } from "../page.js";

/** @type {Record<string, string>} What Windows gives for each. */
const SPECIAL_KEYS = {
  Enter: "\r",
  Backspace: "\b",
  Escape: "\x1b",
  ArrowUp: "\xe0H",
  ArrowDown: "\xe0P",
  ArrowLeft: "\xe0K",
  ArrowRight: "\xe0M",
  Home: "\xe0G",
  End: "\xe0O",
  PageUp: "\xe0I",
  PageDown: "\xe0Q",
  Delete: "\xe0S",
};

const program = byId("program");
const { api } = /** @type {any} */ (program);
const box = /** @type {HTMLInputElement} */ (byId("answer"));
const pad = byId("keypress-pad");
const { placeholder } = box;
let prefix = ""; // of the answer, if the program is about to ask for a key

/** @param {unknown} answer */
const withPrefix = (answer) => (typeof answer === "string" ? prefix + answer : answer);
const isListening = () => !pad.hidden;

/** @param {boolean} listens */
function listenForKeys(listens) {
  if (listens === isListening()) return;
  while (api.hasAnswer()) takeAnswer(); // a key is no line, and a line no key
  pad.hidden = !listens;
  box.placeholder = listens ? (pad.dataset.placeholder ?? "") : placeholder;
}

const { ask, clear, offer, prompt, takeAnswer } = api;
Object.assign(api, {
  keypresses: {
    poll() {
      listenForKeys(true);
      return api.hasAnswer();
    },
    /** @param {string} text */
    expect(text) {
      prefix = text;
    },
  },
  /** @param {unknown[]} options */
  ask(...options) {
    listenForKeys(prefix !== "");
    ask(...options);
  },
  takeAnswer: () => withPrefix(takeAnswer()),
  /** @param {unknown[]} options */
  prompt: (...options) => withPrefix(prompt(...options)),
  clear() {
    prefix = "";
    listenForKeys(false);
    clear();
  },
  /** @param {string[]} buttons */
  offer(...buttons) {
    listenForKeys(false);
    offer(...buttons);
  },
});

addEventListener(
  "keydown",
  (event) => {
    const target = /** @type {Element} */ (event.target);
    const key = SPECIAL_KEYS[event.key] ?? ([...event.key].length === 1 ? event.key : "");
    const isForThePage =
      event.metaKey ||
      (event.ctrlKey && !event.altKey) ||
      target.closest("dialog, #editor") ||
      (target.matches("button, a") && ["Enter", " "].includes(event.key));
    if (!isListening() || !key || isForThePage) return;
    event.preventDefault();
    event.stopPropagation();
    // A held key must not get far ahead of a slow program.
    if (!(event.repeat && api.hasAnswer())) api.send(key);
  },
  true,
);
// A phone's keyboard often does not say which key went down.
box.addEventListener("input", () => {
  if (isListening()) for (const letter of box.value) api.send(letter);
});
pad.addEventListener("mousedown", (event) => event.preventDefault()); // the keyboard stays as it is
pad.addEventListener("click", (event) => {
  const button = /** @type {Element} */ (event.target).closest("button");
  if (button) api.send(SPECIAL_KEYS[button.value]);
});
