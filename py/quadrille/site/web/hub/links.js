// What a click on the hub does: a hand-over to a game if it can, and else what any link does.

import { hasWorker, isHostUp, whenHostIsUp } from "../connection.js";
import { timeoutSignal } from "../files/download.js";
import { say, siteRoot, waitingWords } from "../page.js";
import { canHandOver, handOver, prefetchCode } from "./hand-over.js";

const OPENING_MARK_DELAY_MS = 150;

/** @type {MouseEvent | undefined} Any later click overrules it. */
let pendingClick;

/** @param {MouseEvent} click */
function followedLink(click) {
  const link = /** @type {Element} */ (click.target).closest("a");
  const isPlain = !(click.button || click.ctrlKey || click.metaKey || click.shiftKey || click.altKey);
  return link?.href.startsWith(siteRoot.href) && isPlain && !click.defaultPrevented && !link.target
    ? link
    : null;
}

/** @param {Element} link */
function markOpening(link) {
  for (const part of [link, ...link.querySelectorAll(".play, .linked-play")])
    part.setAttribute("data-opening", say("opening"));
}

/** @param {MouseEvent} [click] */
function setPendingClick(click) {
  pendingClick = click;
  document.getElementById("no-connection")?.remove();
  for (const marked of document.querySelectorAll("[data-opening]")) marked.removeAttribute("data-opening");
}

/**
 * Whether the click still holds once the connection is back.
 * @param {MouseEvent} click
 * @param {string[]} sentences
 * @param {string} [lang]
 */
async function waitForHost(click, sentences, lang = document.documentElement.lang) {
  const message = Object.assign(document.createElement("p"), { id: "no-connection", lang });
  const [title, text] = sentences;
  message.setAttribute("role", "alert");
  message.append(Object.assign(document.createElement("b"), { textContent: title }), " ", text);
  (document.querySelector("dialog[open]") ?? document.body).append(message);
  await whenHostIsUp();
  message.remove();
  return pendingClick === click;
}

/**
 * A download that fails says nothing in the page, so the host is asked first.
 * @param {MouseEvent} click
 * @param {HTMLAnchorElement} link
 */
async function download(click, link) {
  click.preventDefault();
  const sentences = [say("no_connection"), say("download_waiting")];
  if (!(await isHostUp()) && !(pendingClick === click && (await waitForHost(click, sentences)))) return;
  /** @type {HTMLElement} */ (link.cloneNode()).click();
}

/**
 * @param {MouseEvent} click
 * @param {HTMLAnchorElement} link
 * @param {AbortController} hub
 */
async function openGame(click, link, hub) {
  const path = link.href.slice(siteRoot.href.length);
  const [, slug, rest] = path.match(/^games\/([\w-]+)\/(?:index\.html)?([?#].*)?$/) ?? [];
  if (!slug) return;
  const isHandOver = !rest && canHandOver(slug);
  // Drawing the mark would hold up a game that is about to be there anyway.
  if (isHandOver) setTimeout(() => pendingClick === click && markOpening(link), OPENING_MARK_DELAY_MS);
  else markOpening(link);
  // A worker has its own page for a game that cannot be reached.
  if (!isHandOver && hasWorker()) return;
  click.preventDefault();
  try {
    const signal = timeoutSignal();
    const html = await (await fetch(link.href, { redirect: "manual", signal })).text();
    if (isHandOver) await prefetchCode(html);
    if (pendingClick !== click) return;
    if (isHandOver && handOver(click, link, slug, html, () => hub.abort())) return;
  } catch (error) {
    if (pendingClick !== click) return;
    const isOffline = ["TypeError", "AbortError"].includes(/** @type {Error} */ (error).name);
    const { language, words } = waitingWords(slug);
    if (
      isOffline &&
      !hasWorker() &&
      !(await waitForHost(click, [words.no_connection, words.waiting], language))
    )
      return;
  }
  location.assign(link.href);
}

/** @param {AbortController} hub Ends all that the hub does. */
export function watchLinks(hub) {
  /** @param {MouseEvent} click */
  function onClick(click) {
    setPendingClick(click);
    const link = followedLink(click);
    if (link?.matches("[download][href$='.zip']")) download(click, link);
    else if (link && !link.hasAttribute("download")) openGame(click, link, hub);
  }
  addEventListener("click", onClick, { signal: hub.signal });
  addEventListener("pagehide", () => setPendingClick());
}
