// Files that are named by their content: downloading each once, keeping it, and serving it.

import { arriving } from "../loader/arriving.js";
import { cacheName } from "./scope.js";

export const SILENCE_MS = 15000; // after which a download counts as dead
const SUSPECT_MS = 3000; // the same, once a page is waiting for it

/** @typedef {{ response: Promise<Response>, heardAt: number, abort: () => void }} Download */

// Work in hand, by address, so that whoever asks second shares it.
/** @type {Map<string, Download>} */
const downloads = new Map();
/** @type {Map<string, Promise<void>>} */
const keeping = new Map();

/** @type {Set<string>} The HTTP cache would join a new request to the dead one, so these go past it. */
const wentSilent = new Set();

export const openFiles = () => caches.open(cacheName("files"));

/**
 * @param {string} url
 * @param {Blob} body
 */
export const store = async (url, body) => (await openFiles()).put(url, new Response(body));

/**
 * @param {string} url
 * @param {number} size
 * @param {RequestCache} cache
 */
async function download(url, size, cache) {
  const stop = new AbortController();
  const response = fetch(url, { cache, signal: stop.signal });
  const abort = () => {
    wentSilent.add(url);
    stop.abort();
  };
  const one = { response, heardAt: Date.now(), abort };
  const watchdog = setInterval(() => Date.now() - one.heardAt > SILENCE_MS && one.abort(), 1000);
  downloads.set(url, one);
  try {
    const answer = (await response).clone();
    const body = arriving(answer, size, () => {
      one.heardAt = Date.now();
    });
    await store(url, await new Response(body, { headers: answer.headers }).blob());
  } catch (error) {
    // The page that just ran has left its scripts in the HTTP cache; only a bad copy is refetched.
    if (cache === "reload" || stop.signal.aborted) throw error;
    await download(url, size, "reload");
  } finally {
    clearInterval(watchdog);
    downloads.delete(url);
  }
}

/**
 * Begins to download the files that are not kept, and gives a promise for each.
 * @param {[url: string, size: number][]} files
 */
export async function keepFiles(files) {
  const kept = new Set((await (await openFiles()).keys()).map((request) => request.url));
  return files
    .filter(([url]) => !kept.has(url))
    .map(([url, size]) => {
      const cache = wentSilent.has(url) ? "reload" : "force-cache";
      const work = keeping.get(url) ?? download(url, size, cache).finally(() => keeping.delete(url));
      keeping.set(url, work);
      return work;
    });
}

/**
 * @param {string} url
 * @param {string | null} range
 */
export async function keptFile(url, range) {
  const shared = downloads.get(url);
  const kept = await caches.match(url, { cacheName: cacheName("files"), ignoreVary: true });
  if (kept) return range ? part(await kept.blob(), range) : kept;
  if (range) return;
  if (shared && Date.now() - shared.heardAt > SUSPECT_MS) shared.abort();
  else if (shared) return (await shared.response).clone();
  if (wentSilent.has(url)) return fetch(url, { cache: "reload" });
}

/**
 * Sound and video ask for ranges, and cannot seek in an answer that ignores them.
 * @param {Blob} body
 * @param {string} range
 */
function part(body, range) {
  const { size, type } = body;
  const [, from, to] = range.match(/^bytes=(\d*)-(\d*)$/) ?? [];
  if (!from && !to) return new Response(body);
  const first = from ? Number(from) : Math.max(0, size - Number(to));
  const last = from && to ? Math.min(Number(to), size - 1) : size - 1;
  if (first > last)
    return new Response(null, { status: 416, headers: { "Content-Range": `bytes */${size}` } });
  const headers = {
    "Accept-Ranges": "bytes",
    "Content-Range": `bytes ${first}-${last}/${size}`,
    "Content-Length": String(last - first + 1),
  };
  return new Response(body.slice(first, last + 1, type), { status: 206, headers });
}
