// A page lists every file it needs with a hash of the content, so releases cannot mix. All that is
// left to do is to keep a page only after its files.

import { silenceLimit } from "../files/get-file.js";
import { pageDataIn } from "../files/page-data.js";
import { keepFiles, learn, openFiles } from "./files.js";
import { address, cacheName, folderOf, worker } from "./scope.js";
import { keysOf, tie, untieAllBut } from "./tabs.js";

/** The host answered, but not with our page. Any other error counts as being offline. */
export class Elsewhere extends Error {}

/** @type {Map<string, Promise<void>>} */
const updates = new Map();

export const openPages = () => caches.open(cacheName("pages"));
/** @param {string} url */
export const keptPage = (url) => caches.match(url, { cacheName: cacheName("pages"), ignoreVary: true });

/**
 * A tab that was opened before its game was kept is tied only now.
 * @param {string} tab
 * @param {string} folder
 */
export async function keysFor(tab, folder) {
  const keys = await keysOf(tab, folder);
  const kept = !keys && (await keptPage(folder));
  return kept ? tie(tab, folder, kept) : keys;
}

/** The worker learns of them again by this, as it forgets all whenever the browser stops it. */
export async function filesOfKeptPages() {
  const pages = await (await openPages()).matchAll();
  return (await Promise.all(pages.map(async (page) => learn(pageDataIn(await page.text()))))).flat();
}

/** @param {string} url */
export const askHost = (url) => fetch(url, { cache: "no-cache", redirect: "manual", signal: silenceLimit() });

/** @param {string} url */
async function update(url) {
  const response = await askHost(url);
  if (response.type === "opaqueredirect") throw new Elsewhere("redirect");
  if ([404, 410].includes(response.status)) throw new Elsewhere("missing");
  if (!response.ok) throw new Error(`${url}: HTTP ${response.status}`);
  const html = await response.text();
  const listing = pageDataIn(html);
  if (!listing.sizes) throw new Elsewhere("foreign");
  await keepFiles(listing);
  await (await openPages()).put(url, new Response(html, { headers: response.headers }));
}

/** @param {string} url */
export function keepPage(url) {
  const work = updates.get(url) ?? update(url).finally(() => updates.delete(url));
  updates.set(url, work);
  return work;
}

/**
 * Drops files that no kept page names. Another open tab might, so it waits until there is none.
 * @param {string[]} inUse
 * @param {string} asker The id of the page that uses those. Its tab may have gone on to another.
 */
async function prune(inUse, asker) {
  const files = await openFiles();
  const candidates = await files.keys();
  const tabs = await worker.clients.matchAll({ includeUncontrolled: true });
  if (updates.size || tabs.some(({ id, url }) => id !== asker && folderOf(new URL(url)) !== undefined))
    return;
  const wanted = new Set([...inUse.map(address), ...(await untieAllBut(asker))]);
  for (const { key } of await filesOfKeptPages()) wanted.add(key);
  if (updates.size) return;
  await Promise.all(candidates.filter(({ url }) => !wanted.has(url)).map((file) => files.delete(file)));
}

/**
 * A game that the site no longer lists goes once the host says that it is missing.
 * @param {string[]} slugs
 */
async function dropRemoved(slugs) {
  const pages = await openPages();
  const listed = ["", ...slugs.map((slug) => `games/${slug}/`)].map(address);
  for (const { url } of await pages.keys()) {
    if (listed.includes(url)) continue;
    await keepPage(url).catch((error) => error.message === "missing" && pages.delete(url));
  }
}

/**
 * What offline.js asks for. It gives the games that are kept.
 * @param {{ pages: string[], slugs?: string[], inUse: string[], runtime?: import("./files.js").Listing }} request
 * @param {string} asker
 * @param {() => void} onBegun
 */
export async function keepSite({ pages, slugs = [], inUse, runtime = {} }, asker, onBegun) {
  const keepingRuntime = keepFiles(runtime).catch(() => {});
  onBegun();
  // Offline, or after a bad download, the last whole copy stays.
  for (const url of pages.map(address)) await keepPage(url).catch(() => {});
  await keysFor(asker, address(pages[0]));
  await keepingRuntime;
  await dropRemoved(slugs);
  await prune([...inUse, ...Object.keys(runtime.sizes ?? {})], asker);
  const kept = await Promise.all(slugs.map((slug) => keptPage(address(`games/${slug}/`))));
  return slugs.filter((_, number) => kept[number]);
}
