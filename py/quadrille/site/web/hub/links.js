// What a click on a game does: a hand-over if it can, and else what any link does.

import { hasWorker, lineIsBack } from "../line.js";
import { say, siteRoot } from "../page.js";
import { canHandOver, fetchCodeAhead, handOver } from "./hand-over.js";

const PATIENCE_MS = 15000;

/** @type {MouseEvent | undefined} Any later click overrules the one that is being served. */
let latest;

/** @param {MouseEvent} click */
function chosenGame(click) {
  const link = /** @type {Element} */ (click.target).closest("a");
  const isPlain = !(click.button || click.ctrlKey || click.metaKey || click.shiftKey || click.altKey);
  if (!link || !isPlain || click.defaultPrevented || link.target || link.hasAttribute("download")) return;
  const path = link.href.startsWith(siteRoot.href) ? link.href.slice(siteRoot.href.length) : "";
  const [, slug, rest] = path.match(/^games\/([\w-]+)\/(?:index\.html)?([?#].*)?$/) ?? [];
  return slug ? { link, slug, isBare: !rest } : undefined;
}

/** @param {MouseEvent} click */
async function waitForLine(click) {
  const message = Object.assign(document.createElement("p"), { id: "no-line" });
  message.setAttribute("role", "alert");
  message.textContent = `${say("no_connection")}. ${say("waiting")}`;
  document.body.append(message);
  await lineIsBack();
  message.remove();
  return latest === click;
}

/** @param {AbortController} hub Ends all that the hub does. */
export function watchLinks(hub) {
  /** @param {MouseEvent} click */
  async function onClick(click) {
    latest = click;
    document.getElementById("no-line")?.remove();
    const { link, slug = "", isBare } = chosenGame(click) ?? {};
    const isTakingOver = isBare && canHandOver(slug);
    // A worker has its own page for a game that cannot be reached.
    if (!link || (!isTakingOver && hasWorker())) return;
    click.preventDefault();
    try {
      const signal = AbortSignal.timeout?.(PATIENCE_MS);
      const html = await (await fetch(link.href, { redirect: "manual", signal })).text();
      if (isTakingOver) await fetchCodeAhead(html);
      if (latest !== click) return;
      if (isTakingOver && handOver(click, link, slug, html, () => hub.abort())) return;
    } catch (error) {
      const isLineDown = ["TypeError", "TimeoutError"].includes(/** @type {Error} */ (error).name);
      if (latest !== click || (isLineDown && !hasWorker() && !(await waitForLine(click)))) return;
    }
    location.assign(link.href);
  }
  addEventListener("click", onClick, { signal: hub.signal });
  addEventListener("pagehide", () => {
    latest = undefined;
  });
}
