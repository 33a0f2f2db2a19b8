// biome-ignore-all lint/suspicious/noControlCharactersInRegex: they are what a terminal reads
// A terminal's lines and cursor. It has no right edge, since the page wraps or shrinks each line.

import { createColourParser, PLAIN } from "./colours.js";

/** @typedef {"output" | "error" | "answer" | "note"} Kind */
/** @typedef {import("./colours.js").TextStyle} TextStyle */
/** @typedef {{ characters: string[], styles: TextStyle[], isChanged: boolean }} Line */

const MOST_LINES = 1000;
const MOST_CHARACTERS = 200_000;
const LONGEST_LINE = 4000;
const ROWS = 60; // how far up "home" lies, when the screen has not been cleared since
const ESCAPE = String.raw`\x1b(?:\[([0-?]*)[ -/]*([@-~])|\][^\x07\x1b]*(?:\x07|\x1b\\)|[ -/]*[0-Z\\^-~])`;
const CONTROL = new RegExp(String.raw`${ESCAPE}|[\0-\x1f\x7f]`, "g");
// A typewriter effect sends an escape code one character at a time.
const UNFINISHED = /\x1b(?:\[[ -?]{0,64}|\][^\x07\x1b]{0,256}\x1b?|[ -/]{0,2})$/;
const STYLES = {
  error: { className: "error" },
  answer: { className: "answer" },
  note: { className: "note" },
};

/** @returns {Line} */
const newLine = () => ({ characters: [], styles: [], isChanged: true });

export const newScreen = () => ({
  lines: [newLine()],
  row: 0,
  column: 0,
  saved: [0, 0],
  unfinished: "",
  parseColour: createColourParser(),
  style: PLAIN,
});

/** @typedef {ReturnType<typeof newScreen>} Screen */

/** @type {(screen: Screen, kind: Kind, text: string) => void} */
export function print(screen, kind, text) {
  if (kind === "note") text = `${screen.column ? "\n" : ""}${text}\n`;
  const whole = screen.unfinished + text;
  screen.unfinished = whole.match(UNFINISHED)?.[0] ?? "";
  const ready = whole.slice(0, whole.length - screen.unfinished.length);
  const style = () =>
    kind === "output" || (kind === "error" && screen.style !== PLAIN) ? screen.style : STYLES[kind];
  let at = 0;
  for (const { 0: code, 1: numbers, 2: command, index } of ready.matchAll(CONTROL)) {
    put(screen, ready.slice(at, index), style());
    at = index + code.length;
    if (command === "m") screen.style = screen.parseColour(code);
    else if (code === "\n") newRow(screen);
    else applyControlCode(screen, command ?? code, (numbers ?? "").split(";").map(Number));
  }
  put(screen, ready.slice(at), style());
}

/** @param {Screen} screen */
function newRow(screen) {
  moveTo(screen, screen.row + 1, 0);
  if (screen.lines.length > 2 * MOST_LINES) trim(screen);
}

/** @type {(screen: Screen, text: string, style: TextStyle) => void} */
function put(screen, text, style) {
  for (const character of text) {
    if (screen.column >= LONGEST_LINE) newRow(screen);
    const line = screen.lines[screen.row];
    while (line.characters.length < screen.column) line.styles[line.characters.push(" ") - 1] = PLAIN;
    line.characters[screen.column] = character;
    line.styles[screen.column++] = style;
    line.isChanged = true;
  }
}

/** @type {(screen: Screen, row: number, column: number) => void} */
function moveTo(screen, row, column) {
  screen.row = Math.max(0, Math.min(row, screen.lines.length + ROWS));
  screen.column = Math.max(0, Math.min(column, LONGEST_LINE));
  while (screen.lines.length <= screen.row) screen.lines.push(newLine());
}

/** @type {(screen: Screen, command: string, numbers: number[]) => void} */
function applyControlCode(screen, command, [first, second]) {
  const { row, column, lines } = screen;
  const [steps, top] = [first || 1, Math.max(0, lines.length - ROWS)];
  /** @type {Record<string, number[]>} */
  const places = {
    "\r": [row, 0],
    "\b": [row, column - 1],
    "\t": [row, column + 8 - (column % 8)],
    A: [row - steps, column],
    B: [row + steps, column],
    C: [row, column + steps],
    D: [row, column - steps],
    E: [row + steps, 0],
    F: [row - steps, 0],
    G: [row, steps - 1],
    H: [top + steps - 1, (second || 1) - 1],
    f: [top + steps - 1, (second || 1) - 1],
    u: screen.saved,
    "\x1b8": screen.saved,
  };
  if (command in places) moveTo(screen, places[command][0], places[command][1]);
  else if (command === "s" || command === "\x1b7") screen.saved = [row, column];
  else if (command === "\x1bc" || command === "\f" || (command === "J" && first))
    Object.assign(screen, { lines: [newLine()], row: 0, column: 0 });
  else if (command === "J" || command === "K") erase(lines[row], column, first);
  if (command === "J" && !first) lines.length = row + 1;
}

/** @type {(line: Line, column: number, part: number) => void} From there on, up to there, or all. */
function erase(line, column, part) {
  if (part === 1) {
    line.characters.fill(" ", 0, column + 1);
    line.styles.fill(PLAIN, 0, column + 1);
  } else line.characters.length = line.styles.length = part ? 0 : Math.min(column, line.characters.length);
  line.isChanged = true;
}

/** @param {Screen} screen */
export function trim(screen) {
  const { lines } = screen;
  let [first, characters] = [lines.length, 0];
  while (first > 0 && lines.length - first < MOST_LINES && characters < MOST_CHARACTERS)
    characters += lines[--first].characters.length;
  lines.splice(0, first);
  screen.row = Math.max(0, screen.row - first);
}
