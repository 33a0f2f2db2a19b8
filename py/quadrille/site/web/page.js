// What the builder tells a page about itself.

import { addressOf } from "./address.js";

/**
 * @typedef {object} PageData
 * @property {string} root The way from this page to the hub.
 * @property {string[]} slugs The site's games.
 * @property {Record<string, number>} sizes The files that this page needs, by path.
 * @property {string} [slug] This page's game. The hub has none.
 * @property {Record<"interpreter" | "pyodide" | "pyscript" | "library", string>
 *   & Record<"archives" | "wheels", string[]>} urls
 * @property {boolean} [isPlain] Whether the page was written for stock PyScript.
 * @property {boolean} [hasFs] Whether its Python uses `pyscript.fs`.
 * @property {object} lock Pyodide's lock file.
 * @property {string} [saves] What an export's saves are filed under, in place of its path.
 * @property {string} [name] The site's name, fit for a file.
 * @property {Record<string, string>} say The hub's words.
 * @property {string} [build] Changes with each rebuild under `serve`.
 */

// On a stock page, our elements are in a shadow tree. See extras/plain-page.js.
const ours = document.querySelector("quadrille-shell")?.shadowRoot ?? document;

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (ours.getElementById(id));

/** @type {PageData} */
export const page = JSON.parse(byId("page-data").textContent);
export const siteRoot = new URL(page.root, location.href);

export const savesFolder = page.saves ?? siteRoot.pathname;

/** @param {string} path A path below the site's root. */
export const address = (path) => addressOf(path, siteRoot);

/** @type {(phrase: string, values?: Record<string, unknown>) => string} */
export const say = (phrase, values = {}) =>
  page.say[phrase].replace(/\{(\w+)\}/g, (whole, name) => String(values[name] ?? whole));

/**
 * Files that this page downloaded, by path, which the service worker need not fetch again.
 * @type {Map<string, () => Blob>}
 */
export const inHand = new Map();

/**
 * An author's own hub may leave out any part of ours.
 * @param {string} id
 */
export function reveal(id) {
  ours.getElementById(id)?.removeAttribute("hidden");
}
