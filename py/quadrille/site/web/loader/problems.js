// Mistakes that leave the game running, such as a failed task, show in a strip that can be closed.

/** @type {Map<string, HTMLElement>} */
const strips = new Map();

/**
 * Where it went wrong in the author's code, and what.
 * @param {string} message
 */
export function inBrief(message) {
  const frames = [...message.matchAll(/File "(?:\/home\/pyodide\/)?(.*)", (line \d+)/g)];
  const own = frames.filter(([, file]) => /^(games|\.)\//.test(file)).pop() ?? frames.pop();
  // What follows the last frame, and the lines that quote its source.
  const what = message
    .slice(message.lastIndexOf('  File "'))
    .replace(/^.*(\n[ \t].*)*/, "")
    .trim();
  return own ? `${own[1]}, ${own[2]}: ${what}` : message;
}

/** @param {string} message */
export function showProblem(message) {
  if (strips.has(message)) return;
  const strip = document.createElement("button");
  strip.textContent = `${inBrief(message)} ×`;
  strip.setAttribute("aria-live", "assertive");
  strip.style.cssText =
    "all:initial;position:fixed;inset:auto 0 0;z-index:2147483647;padding:12px;background:#5c0a14;" +
    "color:#fff;font:13px/1.5 monospace;overflow-wrap:anywhere;white-space:pre-wrap;max-height:40vh;overflow:auto;cursor:pointer";
  strip.onclick = () => strip.remove();
  strips.set(message, strip);
  document.body.append(strip);
}

/** @param {string} message */
export const hideProblem = (message) => strips.get(message)?.remove();

export function watchProblems() {
  /** @param {Event} event */
  const told = (event) => /** @type {CustomEvent<string>} */ (event).detail;
  addEventListener("game-problem", (event) => {
    if (!strips.has(told(event))) console.error(told(event));
    showProblem(told(event));
  });
  addEventListener("game-problem-solved", (event) => hideProblem(told(event)));
}
