// A page lists every file it needs with a hash of the content, so releases cannot mix. All that is
// left to do is to cache a page only after its files.

import { timeoutSignal } from "../files/download.js";
import { pageDataIn } from "../files/page-data.js";
import { cacheFiles, openFileCache, registerFiles } from "./files.js";
import { address, cacheName, folderOf, worker } from "./scope.js";
import { keysOf, pinRelease, unpinAllBut } from "./tabs.js";

/** The host answered, but not with our page. Any other error counts as being offline. */
export class UnexpectedResponse extends Error {}

/** @type {Map<string, Promise<void>>} */
const updates = new Map();

export const openPageCache = () => caches.open(cacheName("pages"));
/** @param {string} url */
export const cachedPage = (url) => caches.match(url, { cacheName: cacheName("pages"), ignoreVary: true });

/**
 * A tab that was opened before its game was cached is pinned only now.
 * @param {string} tab
 * @param {string} folder
 */
export async function keysFor(tab, folder) {
  const keys = await keysOf(tab, folder);
  const cached = !keys && (await cachedPage(folder));
  return cached ? pinRelease(tab, folder, cached) : keys;
}

/** Needed again whenever the browser has stopped the worker, which clears its memory. */
export const registerCachedFiles = async () => (await cachedPagesData()).flatMap(registerFiles);

async function cachedPagesData() {
  const pages = await (await openPageCache()).matchAll();
  return Promise.all(pages.map(async (page) => pageDataIn(await page.text())));
}

/** @param {string} url */
export const fetchFromHost = (url) =>
  fetch(url, { cache: "no-cache", redirect: "manual", signal: timeoutSignal() });

/** @param {string} url */
async function update(url) {
  const response = await fetchFromHost(url);
  if (response.type === "opaqueredirect") throw new UnexpectedResponse("redirect");
  if ([404, 410].includes(response.status)) throw new UnexpectedResponse("missing");
  if (!response.ok) throw new Error(`${url}: HTTP ${response.status}`);
  const html = await response.text();
  const files = pageDataIn(html);
  if (!files.sizes) throw new UnexpectedResponse("foreign");
  await cacheFiles(files);
  await (await openPageCache()).put(url, new Response(html, { headers: response.headers }));
}

/** @param {string} url */
export function cachePage(url) {
  const work = updates.get(url) ?? update(url).finally(() => updates.delete(url));
  updates.set(url, work);
  return work;
}

/**
 * Drops files that no cached page names. Another open tab might, so it waits until there is none.
 * @param {string[]} inUse
 * @param {string} clientId The id of the page that uses those. Its tab may have gone on to another.
 */
async function prune(inUse, clientId) {
  const files = await openFileCache();
  const candidates = await files.keys();
  const tabs = await worker.clients.matchAll({ includeUncontrolled: true });
  if (updates.size || tabs.some(({ id, url }) => id !== clientId && folderOf(new URL(url)) !== undefined))
    return;
  const wanted = new Set([...inUse.map(address), ...(await unpinAllBut(clientId))]);
  for (const data of await cachedPagesData()) {
    for (const { key } of registerFiles(data)) wanted.add(key);
    for (const path of data.optional ?? []) wanted.add(address(path));
  }
  if (updates.size) return;
  await Promise.all(candidates.filter(({ url }) => !wanted.has(url)).map((file) => files.delete(file)));
}

/**
 * A game that the site no longer lists goes once the host says that it is missing.
 * @param {string[]} slugs
 */
async function dropRemoved(slugs) {
  const pages = await openPageCache();
  const listed = ["", ...slugs.map((slug) => `games/${slug}/`)].map(address);
  for (const { url } of await pages.keys()) {
    if (listed.includes(url)) continue;
    await cachePage(url).catch((error) => error.message === "missing" && pages.delete(url));
  }
}

/** @param {string[]} done Pages that have just been updated. */
async function precacheGames(done) {
  const hub = await cachedPage(address(""));
  const { precached = [] } = pageDataIn((await hub?.text()) ?? "");
  for (const path of precached.map((slug) => `games/${slug}/`))
    if (!done.includes(path)) await cachePage(address(path)).catch(() => {});
}

/**
 * What offline.js asks for. It gives the games that are cached.
 * @param {{ pages: string[], slugs: string[], inUse: string[], precache: boolean, runtime?: import("./files.js").FileList }} request
 * @param {string} clientId
 * @param {() => void} onStarted
 */
export async function cacheSite({ pages, slugs, inUse, precache, runtime = {} }, clientId, onStarted) {
  const cachingRuntime = cacheFiles(runtime).catch(() => {});
  onStarted();
  // Offline, or after a bad download, the last whole release stays.
  for (const url of pages.map(address)) await cachePage(url).catch(() => {});
  await keysFor(clientId, address(pages[0]));
  if (precache) await precacheGames(pages);
  await cachingRuntime;
  await dropRemoved(slugs);
  await prune([...inUse, ...Object.keys(runtime.sizes ?? {})], clientId);
  const cached = await Promise.all(slugs.map((slug) => cachedPage(address(`games/${slug}/`))));
  return slugs.filter((_, number) => cached[number]);
}
