// The worker's place: its site, and that site's caches.

import { addressOf } from "../files/address.js";

export const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
export const scope = new URL(worker.registration.scope);

/** @type {{ notice: string, cachedByName: string[] }} The builder puts this before the script. */
export const site = Reflect.get(self, "site");

/** @param {"pages" | "files" | "choice" | "tabs" | "unpacked"} kind */
export const cacheName = (kind) => `quadrille:${scope.pathname}:${kind}`;

/** @param {string} path */
export const address = (path) => addressOf(path, scope);

/**
 * The path below this site, if any. Other sites may share the origin, even below our scope.
 * @param {URL} url
 */
export function sitePath(url) {
  try {
    if (url.href.startsWith(scope.href)) return decodeURIComponent(url.pathname.slice(scope.pathname.length));
  } catch {
    // A stray % names no file of ours.
  }
}

/** @param {string} path */
export const isNamedByContent = (path) => /^assets\/[\w-]+\.[0-9a-f]{10}\//.test(path);

/** @param {URL} url That of the hub, or of anything in a game's folder. */
export const folderOf = (url) => sitePath(url)?.match(/^games\/[\w-]+\/|^(?=(index\.html)?$)/)?.[0];

/** @param {number} ms */
export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
