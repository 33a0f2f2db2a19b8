// An author's files keep their plain addresses from one release to the next. So each tab is pinned
// to the release of the page that it was given, and gets that release's files for as long as it is open.

import { putInCache } from "../files/download.js";
import { pageDataIn } from "../files/page-data.js";
import { registerFiles } from "./files.js";
import { cacheName } from "./scope.js";

/** @type {Map<string, Map<string, string>>} For a tab in a game, its files' keys by address. */
const pinned = new Map();

/** @type {(tab: string, folder: string) => string} */
const nameOf = (tab, folder) => `${folder}?tab=${tab}`;
// The browser stops a worker whenever it likes, and the tab stays open.
const openTabCache = () => caches.open(cacheName("tabs"));

/** @type {(name: string, html: string) => Map<string, string>} */
function pin(name, html) {
  const plain = registerFiles(pageDataIn(html)).filter(({ url, key }) => url !== key);
  const keys = new Map(plain.map(({ url, key }) => [url, key]));
  pinned.set(name, keys);
  return keys;
}

/** @type {(tab: string, folder: string, page: Response) => Promise<Map<string, string>>} */
export async function pinRelease(tab, folder, page) {
  const [name, html] = [nameOf(tab, folder), await page.text()];
  const keys = pin(name, html);
  // The page need not wait for this: until the worker is stopped, its memory has the keys.
  if (keys.size) putInCache(name, new Response(html), cacheName("tabs")).catch(() => {});
  return keys;
}

/** @type {(tab: string, folder: string) => Promise<Map<string, string> | undefined>} */
export async function keysOf(tab, folder) {
  const name = nameOf(tab, folder);
  const page = !pinned.has(name) && (await caches.match(name, { cacheName: cacheName("tabs") }));
  return page ? pin(name, await page.text()) : pinned.get(name);
}

/**
 * Gives the keys of the files that it may still ask for.
 * @param {string} tab The only one that is open.
 */
export async function unpinAllBut(tab) {
  const stored = await openTabCache();
  const inUse = [];
  for (const { url } of await stored.keys()) {
    const [folder, owner] = url.split("?tab=");
    if (owner === tab) inUse.push(...((await keysOf(tab, folder))?.values() ?? []));
    else await stored.delete(url);
  }
  return inUse;
}
