// Errors that leave the game running, such as a failed task, show in a banner that can be closed.

/** @type {Map<string, HTMLElement>} */
const banners = new Map();

/**
 * Where it went wrong in the author's code, and what.
 * @param {string} message
 */
export function summarise(message) {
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
export function showErrorBanner(message) {
  if (banners.has(message)) return;
  const banner = document.createElement("button");
  banner.textContent = `${summarise(message)} ×`;
  banner.setAttribute("aria-live", "assertive");
  banner.style.cssText =
    "all:initial;position:fixed;inset:auto 0 0;z-index:2147483647;padding:12px;background:#5c0a14;" +
    "color:#fff;font:13px/1.5 monospace;overflow-wrap:anywhere;white-space:pre-wrap;max-height:40vh;overflow:auto;cursor:pointer";
  banner.onclick = () => banner.remove();
  banners.set(message, banner);
  document.body.append(banner);
}

/** @param {string} message */
export function hideErrorBanner(message) {
  banners.get(message)?.remove();
  banners.delete(message);
}

/** @param {string} message For the console too, where `serve` and tests find it. */
export function reportError(message) {
  if (!banners.has(message)) console.error(message);
  showErrorBanner(message);
}
