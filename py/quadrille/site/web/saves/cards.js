// Shows on the hub's cards which games are under way.

import { say } from "../page.js";
import { addressOf } from "./keys.js";
import { gamesToContinue } from "./progress.js";

/** @typedef {import("./progress.js").Game} Game */

/** @param {Game} [game] */
const invitation = (game) => say(game ? (game.finished ? "finished" : "continue") : "play");

/** @type {(tag: string, className: string, ...children: (Node | string)[]) => HTMLElement} */
function make(tag, className, ...children) {
  const element = Object.assign(document.createElement(tag), { className });
  element.append(...children);
  return element;
}

/** @type {() => HTMLElement} The mark of a linked game, in the hub's language. */
const linkedMark = () =>
  Object.assign(make("small", "linked-mark", say("linked")), { lang: document.documentElement.lang });

/**
 * The card continues the player's own game, or else the linked one. With both, a second link follows it.
 * @param {Element} card
 * @param {{ own?: Game, linked?: Game }} games
 */
function show(card, { own, linked }) {
  const first = own ?? linked;
  const summary = card.querySelector(".summary");
  card.classList.toggle("under-way", first !== undefined);
  summary?.replaceChildren(first?.summary ?? "", ...(linked && !own ? [" ", linkedMark()] : []));
  card.querySelector(".play")?.replaceChildren(invitation(first));

  const link = card.closest("a") ?? card.querySelector("a");
  if (!link) return;
  link.dataset.page ??= link.getAttribute("href") ?? "";
  const address = linked ? link.dataset.page.replace(/[?#].*/, "") + addressOf(linked.name) : "";
  link.setAttribute("href", own || !linked ? link.dataset.page : address);
  if (link.nextElementSibling?.matches(".linked-game")) link.nextElementSibling.remove();
  if (!own || !linked) return;
  const words = Object.assign(make("b", "", linked.summary ?? ""), {
    lang: summary?.getAttribute("lang") ?? "",
  });
  const second = make("a", "linked-game", make("span", "", linkedMark(), " ", words), " ");
  second.append(make("span", "linked-play", invitation(linked)));
  second.setAttribute("href", address);
  link.after(second);
}

/** @param {import("./store.js").Store} store */
export async function showProgress(store) {
  const saves = await store.read().catch(() => null); // where storage is denied, none is
  for (const card of document.querySelectorAll("[data-game]"))
    show(card, gamesToContinue(saves?.[card.getAttribute("data-game") ?? ""]));
}
