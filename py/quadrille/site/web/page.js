// What the builder tells a page about itself.

import { addressOf } from "./files/address.js";

/**
 * @typedef {object} PageData
 * @property {string} root The way from this page to the hub.
 * @property {string[]} slugs The site's games.
 * @property {Record<string, number>} sizes The files that this page needs, by path.
 * @property {Record<string, string>} digests The same, and what each xz file unpacks to.
 * @property {string[]} [optional] Files that are cached only once they have been asked for.
 * @property {string} [slug] This page's game. The hub has none.
 * @property {string[]} [precached] On the hub, the games that are cached without being asked for.
 * @property {Record<"interpreter" | "pyodide" | "pyscript" | "library", string>} urls
 * @property {string} unpacker The script of files/xz-worker.js.
 * @property {string[]} archives The game's code, or on the hub, what all games share of it.
 * @property {string[]} wheels
 * @property {string[]} [parts] The parts of a plain program's desktop that are fetched if Python asks for them.
 * @property {string} spareLibrary The rest of the standard library, if it is published.
 * @property {Record<string, { path: string, size: number }>} lazyFiles Fetched when Python reads them.
 * @property {object} authorConfig The parts of PyScript's configuration that the build has rewritten.
 * @property {string} font For the failure screen, in base64.
 * @property {boolean} [isStock] Whether the page was written for stock PyScript.
 * @property {boolean} [callsReady] Whether its Python says for itself when it is ready.
 * @property {object} [env] Variables for Python to start with.
 * @property {{ packages: object }} lock Pyodide's lock file, with only this page's packages.
 * @property {string} [saves] What an export's saves are filed under, in place of its path.
 * @property {string} [sharedSaves] What earlier releases filed them under, with those of other programs.
 * @property {string} [name] The site's name, fit for a file.
 * @property {string} [title] That of a game with no hub.
 * @property {Record<string, string>} say The hub's words.
 * @property {Record<string, number>} [daily] On the hub, the level of each game's board of the day.
 * @property {Record<string, string>} languages Each game's.
 * @property {Record<string, Record<string, string>>} waiting By language, the words for a game out of reach.
 * @property {Pick<PageData, "sizes" | "digests">} runtime On the hub, the runtime's files.
 * @property {Record<string, number>} gameSizes On the hub, the size of each game.
 * @property {Record<string, string>} pageHashes On the hub, of the games that can take over its Python.
 * @property {object} config On the hub, their PyScript configuration.
 * @property {Record<string, import("./how-to-play/how-to-play.js").Version[]>} [howToPlay] By game.
 * @property {string} [build] Changes with each rebuild under `serve`.
 */

// On a stock page, our elements are in a shadow tree. See extras/stock-page.js.
const shell = document.querySelector("quadrille-shell")?.shadowRoot ?? document;

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (shell.getElementById(id));

/** @type {PageData} */
export const page = JSON.parse(byId("page-data").textContent);
export const siteRoot = new URL(page.root, location.href);

export const savesFolder = page.saves ?? siteRoot.pathname;
/** @param {"files" | "unpacked"} kind The service worker names its caches alike. */
export const cacheName = (kind) => `quadrille:${savesFolder}:${kind}`;

/** @param {string} path A path below the site's root. */
export const address = (path) => addressOf(path, siteRoot);

/** @type {(phrase: string, values?: Record<string, unknown>) => string} */
export const say = (phrase, values = {}) =>
  page.say[phrase].replace(/\{(\w+)\}/g, (whole, name) => String(values[name] ?? whole));

/**
 * What to say, in a game's own language, while it cannot be reached.
 * @param {string} slug
 */
export function waitingWords(slug) {
  const language = page.languages[slug] ?? document.documentElement.lang;
  return { language, words: page.waiting[language] ?? page.say };
}

/**
 * An author's own hub may leave out any part of ours.
 * @param {string} id
 */
export function reveal(id) {
  shell.getElementById(id)?.removeAttribute("hidden");
}
