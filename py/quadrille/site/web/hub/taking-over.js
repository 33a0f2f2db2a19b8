// How the hub's running Python reaches a game's script, and how Back and Forward still work.

import { page, siteRoot } from "../page.js";

/**
 * @typedef {object} Handed
 * @property {import("../loader/start-python.js").Python} python
 * @property {() => void} putScriptBack The game's script, if it was held back from PyScript.
 */

const HANDED = Symbol.for("the hub's Python");

/** @param {Handed} handed */
export const handOn = (handed) => Reflect.set(document, HANDED, handed);

const isAtHub = () => location.pathname.replace(/index\.html$/, "") === siteRoot.pathname;

/**
 * After a hand-over the hub and a game are one document to the browser, even after a reload, so
 * going from one to the other loads nothing by itself.
 * @param {AbortSignal} [signal]
 */
export function loadOnTraversal(signal) {
  const wasAtHub = isAtHub();
  addEventListener("popstate", () => isAtHub() !== wasAtHub && location.reload(), { signal });
}

/** @returns {Handed | undefined} */
export function takeOver() {
  const handed = Reflect.get(document, HANDED);
  Reflect.deleteProperty(document, HANDED);
  if (!page.isStock) loadOnTraversal();
  return handed;
}
