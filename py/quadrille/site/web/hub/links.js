// What a click on the hub does: a hand-over to a game if it can, and else what any link does.

import { hasWorker, hostIsBack, isHostUp } from "../connection.js";
import { silenceLimit } from "../files/get-file.js";
import { say, siteRoot, waitingWords } from "../page.js";
import { canHandOver, fetchCodeAhead, handOver } from "./hand-over.js";

const UNNOTICED_MS = 150;

/** @type {MouseEvent | undefined} Any later click overrules the one that is being served. */
let latest;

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
function serve(click) {
  latest = click;
  document.getElementById("no-line")?.remove();
  for (const marked of document.querySelectorAll("[data-opening]")) marked.removeAttribute("data-opening");
}

/**
 * Whether the click still holds once the line is back.
 * @param {MouseEvent} click
 * @param {string[]} sentences
 * @param {string} [lang]
 */
async function waitForHost(click, sentences, lang = document.documentElement.lang) {
  const message = Object.assign(document.createElement("p"), { id: "no-line", lang });
  const [title, text] = sentences;
  message.setAttribute("role", "alert");
  message.append(Object.assign(document.createElement("b"), { textContent: title }), " ", text);
  document.body.append(message);
  await hostIsBack();
  message.remove();
  return latest === click;
}

/**
 * A download that fails says nothing in the page, so the host is asked first.
 * @param {MouseEvent} click
 * @param {HTMLAnchorElement} link
 */
async function download(click, link) {
  click.preventDefault();
  const sentences = [say("no_connection"), say("download_waiting")];
  if (!(await isHostUp()) && !(latest === click && (await waitForHost(click, sentences)))) return;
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
  const isTakingOver = !rest && canHandOver(slug);
  // Drawing the mark would hold up a game that is about to be there anyway.
  if (isTakingOver) setTimeout(() => latest === click && markOpening(link), UNNOTICED_MS);
  else markOpening(link);
  // A worker has its own page for a game that cannot be reached.
  if (!isTakingOver && hasWorker()) return;
  click.preventDefault();
  try {
    const signal = silenceLimit();
    const html = await (await fetch(link.href, { redirect: "manual", signal })).text();
    if (isTakingOver) await fetchCodeAhead(html);
    if (latest !== click) return;
    if (isTakingOver && handOver(click, link, slug, html, () => hub.abort())) return;
  } catch (error) {
    if (latest !== click) return;
    const isLineDown = ["TypeError", "AbortError"].includes(/** @type {Error} */ (error).name);
    const { language, words } = waitingWords(slug);
    if (
      isLineDown &&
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
    serve(click);
    const link = followedLink(click);
    if (link?.matches("[download][href$='.zip']")) download(click, link);
    else if (link && !link.hasAttribute("download")) openGame(click, link, hub);
  }
  addEventListener("click", onClick, { signal: hub.signal });
  addEventListener("pagehide", () => serve());
}
