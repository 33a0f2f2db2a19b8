// How the hub's running Python reaches a game's script, and how Back and Forward still work.

import { page, siteRoot } from "../page.js";

/**
 * @typedef {object} HandOver
 * @property {import("../loader/start-python.js").Python} python
 * @property {() => void} insertScript The game's script, if it was held back from PyScript.
 */

const KEY = Symbol.for("the hub's Python");

/** @param {HandOver} handOver */
export const offerPython = (handOver) => Reflect.set(document, KEY, handOver);

const isAtHub = () => location.pathname.replace(/index\.html$/, "") === siteRoot.pathname;

/**
 * After a hand-over the hub and a game are one document to the browser, even after a reload, so
 * going from one to the other loads nothing by itself.
 * @param {AbortSignal} [signal]
 */
export function loadOnTraversal(signal) {
  const wasAtHub = isAtHub();
  // The address changes before the page does, and the browser would seek the icon from there.
  for (const icon of document.querySelectorAll("link"))
    if (icon.rel === "icon") icon.setAttribute("href", icon.href);
  addEventListener("popstate", () => isAtHub() !== wasAtHub && location.reload(), { signal });
}

/** @returns {HandOver | undefined} */
export function takePython() {
  const handOver = Reflect.get(document, KEY);
  Reflect.deleteProperty(document, KEY);
  if (!page.isStock) loadOnTraversal();
  return handOver;
}
