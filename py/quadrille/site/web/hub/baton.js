// How the hub's running Python reaches a game's script, and how Back and Forward still work.

import { page, siteRoot } from "../page.js";

const BATON = Symbol.for("the hub's Python");

/** @param {import("../loader/python.js").Python} python */
export const handOn = (python) => Reflect.set(document, BATON, python);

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

/** @returns {import("../loader/python.js").Python | undefined} */
export function takeOver() {
  const python = Reflect.get(document, BATON);
  Reflect.deleteProperty(document, BATON);
  if (!page.isPlain) loadOnTraversal();
  return python;
}
