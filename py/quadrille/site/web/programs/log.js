// Shows the screen's lines as text. Prose wraps; a drawing keeps its shape, and shrinks to fit.

import { byId } from "../page.js";
import { newScreen, print, trim } from "./screen.js";

/** @typedef {import("./screen.js").Line} Line */

const WIDEST_DRAWING = 160;
const LINES_PER_SECTION = 50;
const WORD = /(\p{L})(?!\1)[\p{L}\p{M}]/u;
const DRAWN = /\S {3,}\S|[─-◿⠀-⣿]|([^\p{L}\p{N}\s.!?])\1{3}|^\s*[|#*+].*[|#*+]\s*$/u;
const WIDE = /\p{Emoji_Presentation}|[ᄀ-ᅟ⺀-꓏가-힣！-｠]/gu;

const log = byId("log");
const state = {
  screen: newScreen(),
  /** @type {Map<Line, { element: HTMLElement, columns: number, shown?: number }>} */
  rows: new Map(),
  /** @type {[import("./screen.js").Kind, string][]} Not yet on the screen. */
  unread: [],
  isPaused: false,
};

/** @type {(kind: import("./screen.js").Kind, text: string) => void} */
export function write(kind, text) {
  const last = state.unread[state.unread.length - 1];
  if (!last) queueMicrotask(render); // which is once Python has paused
  if (last?.[0] === kind && kind !== "note") last[1] += text;
  else state.unread.push([kind, text]);
}

function upToDate() {
  for (const [kind, text] of state.unread.splice(0)) print(state.screen, kind, text);
  return state.screen;
}

export function clearLog() {
  Object.assign(state, { screen: newScreen(), unread: [] });
  render();
}

/** @param {boolean} isPaused A replay is quicker if only its end is shown. */
export function pauseLog(isPaused) {
  state.isPaused = isPaused;
  queueMicrotask(render);
}

/** @param {number} count Of lines. */
export const latestOutput = (count) =>
  upToDate()
    .lines.slice(-count - 10)
    .map(({ characters }) => characters.join("").trimEnd())
    .join("\n")
    .trimEnd()
    .split("\n")
    .slice(-count)
    .join("\n");

/** @param {Line} line Gives 0 for prose. */
function columnsOf({ characters, styles }) {
  const text = characters.join("").trimEnd();
  const isWords = WORD.test(text) && 2 * text.replace(/[^\p{L}\p{M}]/gu, "").length >= text.trim().length;
  const isMessage = ["error", "answer", "note"].includes(styles[characters.length - 1]?.className);
  const columns = [...text].length + (text.match(WIDE)?.length ?? 0);
  return isMessage || columns > WIDEST_DRAWING || (isWords && !DRAWN.test(text)) ? 0 : columns;
}

/** @type {(line: Line, element: HTMLElement) => void} */
function fill({ characters, styles }, element) {
  const parts = [];
  for (let start = 0, end = 1; start < characters.length; end++) {
    if (end < characters.length && styles[end] === styles[start]) continue;
    const [{ className, style = {} }, span] = [styles[start], document.createElement("span")];
    Object.assign(span, { className, textContent: characters.slice(start, end).join("") });
    for (const [name, value] of Object.entries(style)) span.style.setProperty(name, value);
    parts.push(span);
    start = end;
  }
  // What is there already stays, or a screen reader would read the line again at each character.
  const old = [...element.children];
  for (const [index, part] of parts.entries()) {
    const [before, text] = [old[index]?.textContent ?? "", part.textContent];
    const hasGrown = old[index]?.cloneNode().isEqualNode(part.cloneNode()) && text.startsWith(before);
    if (!old[index]) element.append(part);
    else if (!hasGrown) old[index].replaceWith(part);
    else if (text !== before)
      /** @type {Text} */ (old[index].firstChild).appendData(text.slice(before.length));
  }
  for (const extra of old.slice(parts.length)) extra.remove();
}

/** The browser lays out and paints only the sections that change, however long the log is. */
function addRow() {
  let section = log.lastElementChild;
  if (!section || section.childElementCount >= LINES_PER_SECTION)
    section = log.appendChild(document.createElement("section"));
  return section.appendChild(document.createElement("div"));
}

/** @param {HTMLElement} row */
function removeRow(row) {
  if (row.previousSibling || row.nextSibling) row.remove();
  else row.parentElement?.remove();
}

function render() {
  const [screen, { rows }] = [upToDate(), state];
  trim(screen);
  if (state.isPaused) return;
  const last = screen.lines[screen.lines.length - 1];
  const lines = last.characters.length ? screen.lines : screen.lines.slice(0, -1);
  const wanted = new Set(lines);
  for (const [line, { element }] of rows) if (!wanted.has(line) && rows.delete(line)) removeRow(element);
  for (const line of lines) {
    const row = rows.get(line) ?? { element: addRow(), columns: 0 };
    if (line.isChanged) {
      fill(line, row.element);
      row.columns = columnsOf(line);
    }
    line.isChanged = false;
    rows.set(line, row);
  }
  sizeDrawings([...rows.values()]);
}

/** @param {{ element: HTMLElement, columns: number, shown?: number }[]} rows Adjacent ones share a size. */
function sizeDrawings(rows) {
  for (let start = 0, end = 1; start < rows.length; start = end++) {
    if (!rows[start].columns && !rows[start].shown) continue; // prose, as before
    while (rows[start].columns && rows[end]?.columns) end++;
    const drawing = rows.slice(start, end);
    const widest = Math.max(...drawing.map(({ columns }) => columns));
    for (const row of drawing.filter(({ shown = 0 }) => shown !== widest)) {
      row.element.classList.toggle("drawn", widest > 0);
      row.element.style.setProperty("--columns", String(widest));
      row.shown = widest;
    }
  }
}
