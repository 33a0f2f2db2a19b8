// The keys that a turtle program binds: from a keyboard, and from a button for each.

import { byId } from "../page.js";
import { post } from "./events.js";

const [FIRST_REPEAT_MS, REPEAT_MS] = [250, 40];
const ARROWS = ["Up", "Left", "Right", "Down"];
const NAMES =
  `exclam quotedbl numbersign dollar percent ampersand apostrophe parenleft parenright asterisk plus
  comma minus period slash colon semicolon less equal greater question at bracketleft backslash bracketright
  asciicircum underscore grave braceleft bar braceright asciitilde`.split(/\s+/);
const SIGNS = new Map(NAMES.map((name, index) => [name, "!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~"[index]]));
/** @type {Record<string, string>} Tk's names, by the browser's. */
const KEYSYMS = {
  ...Object.fromEntries([...SIGNS].map(([name, sign]) => [sign, name])),
  " ": "space",
  Enter: "Return",
  Backspace: "BackSpace",
  PageUp: "Prior",
  PageDown: "Next",
  CapsLock: "Caps_Lock",
};

const [program, buttons, pad, others] = ["program", "keys", "arrows", "other-keys"].map(byId);
const state = {
  /** @type {string[]} "" stands for any key. */
  bound: [],
  /** @type {Map<string | number, { keysym: string, timer?: number, button?: Element }>} By key or finger. */
  held: new Map(),
};

/** @param {KeyboardEvent} event */
function keysymOf({ key, location }) {
  if (["Shift", "Control", "Alt"].includes(key)) return `${key}_${location === 2 ? "R" : "L"}`;
  return KEYSYMS[key] ?? key.replace(/^Arrow/, "");
}

/** @type {(type: string, keysym: string) => void} */
function tell(type, keysym) {
  const char = keysym === "space" ? " " : (SIGNS.get(keysym) ?? (keysym.length === 1 ? keysym : ""));
  post({ type, detail: keysym, char });
}

/** @param {string | number} source */
function release(source) {
  const held = state.held.get(source);
  if (!held) return;
  state.held.delete(source);
  clearTimeout(held.timer);
  held.button?.classList.remove("held");
  tell("KeyRelease", held.keysym);
}

const releaseAll = () => [...state.held.keys()].forEach(release);

/** @param {string} keysym */
function buttonFor(keysym) {
  const button = Object.assign(document.createElement("button"), { value: keysym || "space" });
  const word = program.getAttribute(`data-key_${(keysym || "any").toLowerCase()}`);
  if (ARROWS.includes(keysym)) {
    button.dataset.direction = keysym.toLowerCase();
    button.setAttribute("aria-label", word ?? keysym);
  } else button.textContent = word ?? SIGNS.get(keysym) ?? keysym.replace(/_[LR]$/, "");
  return button;
}

/** @param {string[]} keysyms */
export function bindKeys(keysyms) {
  if (JSON.stringify(keysyms) === JSON.stringify(state.bound)) return;
  state.bound = keysyms;
  // A button that stays must remain the same one, since a finger may be on it.
  const old = new Map([...buttons.querySelectorAll("button")].map((button) => [button.dataset.key, button]));
  for (const [keysym = "", button] of old) if (!keysyms.includes(keysym)) button.remove();
  for (const keysym of keysyms.filter((one) => !old.has(one)))
    (ARROWS.includes(keysym) ? pad : others).appendChild(buttonFor(keysym)).dataset.key = keysym;
  buttons.hidden = !keysyms.length;
}

addEventListener("keydown", (event) => {
  const [keysym, target] = [keysymOf(event), /** @type {Element} */ (event.target)];
  const isBound = state.bound.includes(keysym);
  const presses = ["Return", "space"].includes(keysym) && target.matches("button, a");
  const isShortcut = (event.ctrlKey || event.metaKey) && !keysym.startsWith("Control");
  if (presses || isShortcut || target.matches("input") || !(isBound || state.bound.includes(""))) return;
  if (keysym !== "Tab" && (isBound || ARROWS.includes(keysym) || keysym === "space")) event.preventDefault();
  state.held.set(event.code, { keysym });
  tell("KeyPress", keysym);
});
addEventListener("keyup", (event) => (event.key === "Meta" ? releaseAll() : release(event.code)), true);
for (const kind of ["blur", "pagehide", "game-interrupted"]) addEventListener(kind, releaseAll);
document.addEventListener("visibilitychange", releaseAll);

buttons.addEventListener("pointerdown", (event) => {
  const button = /** @type {Element} */ (event.target).closest("button");
  if (!button) return;
  event.preventDefault();
  const held = { keysym: button.value, button, timer: 0 };
  /** @param {number} ms */
  const press = (ms) => {
    tell("KeyPress", held.keysym);
    held.timer = setTimeout(press, ms, REPEAT_MS);
  };
  release(event.pointerId);
  state.held.set(event.pointerId, held);
  button.classList.add("held");
  press(FIRST_REPEAT_MS);
});
for (const kind of /** @type {const} */ (["pointerup", "pointercancel"]))
  addEventListener(kind, (event) => release(event.pointerId), true);
buttons.addEventListener("contextmenu", (event) => event.preventDefault());
buttons.addEventListener("click", (event) => {
  const button = /** @type {Element} */ (event.target).closest("button");
  const isFromKey = !event.detail && !(/** @type {PointerEvent} */ (event).pointerType);
  if (button && isFromKey) for (const type of ["KeyPress", "KeyRelease"]) tell(type, button.value);
});
