// The files that a start needs: counting their progress, unpacking them, and caching them later.

import { hasWorker } from "../connection.js";
import {
  cachedContent,
  cacheKey,
  download,
  downloadError,
  putInCache,
  responseOf,
} from "../files/download.js";
import { makeUnpacker } from "../files/unpacker.js";
import { address, cacheName, page } from "../page.js";

/**
 * @typedef {object} Source How an edition gets at the site's files.
 * @property {typeof fetch} fetch
 * @property {(path: string) => Uint8Array} readSync For Python, which cannot wait.
 * @property {boolean} [isCached] Whether the site has a service worker to serve them from a cache.
 */
/**
 * @typedef {object} Downloads Each record is by path. The hub passes its own on to a game.
 * @property {Source} source
 * @property {Record<string, number>} sizes
 * @property {Record<string, string>} digests
 * @property {Record<string, number>} received Bytes so far.
 * @property {Record<string, Promise<ArrayBuffer>>} contents Of the files that have been asked for.
 * @property {(() => void)[]} progressListeners
 * @property {[url: string, content: () => Response, cacheName: string][]} cacheQueue
 * @property {ReturnType<typeof makeUnpacker>} unpacker For all but the biggest file.
 */

const [FILES, UNPACKED] = [cacheName("files"), cacheName("unpacked")];

/** @type {(source: Source) => Downloads} */
export const createDownloads = (source) => ({
  source,
  sizes: {},
  digests: {},
  received: {},
  contents: {},
  progressListeners: [],
  cacheQueue: [],
  unpacker: makeUnpacker(page.unpacker),
});

/** @type {(downloads: Downloads, files: import("../files/download.js").FileList) => void} */
export function registerFiles(downloads, { sizes, digests }) {
  Object.assign(downloads.sizes, sizes);
  Object.assign(downloads.digests, digests);
}

/** @type {(downloads: Downloads, path: string, bytes?: number) => void} */
export function reportProgress({ received, progressListeners }, path, bytes = 1) {
  if (bytes <= (received[path] ?? 0)) return; // a second try has yet to get as far
  received[path] = bytes;
  for (const listener of progressListeners) listener();
}

/** @type {(downloads: Downloads, path: string) => Promise<void>} An embedded file has no size. */
export const whenReceived = ({ received, sizes, progressListeners }, path) =>
  new Promise((resolve) => progressListeners.push(() => received[path] >= (sizes[path] ?? 0) && resolve()));

/**
 * @template T
 * @param {Downloads} downloads
 * @param {string} path
 * @param {(streaming: Response) => Promise<T>} use
 * @returns {Promise<T>}
 */
async function fromSource(downloads, path, use) {
  const { fetch, isCached } = downloads.source;
  const file = { url: address(path), size: downloads.sizes[path], digest: downloads.digests[path] };
  /** @param {number} bytes */
  const onProgress = (bytes) => reportProgress(downloads, path, bytes);
  const { content, result } = await download(file, use, { fetch, onProgress, lastTryWaits: true });
  if (isCached && !hasWorker()) downloads.cacheQueue.push([file.url, () => responseOf(content), FILES]);
  return result;
}

/**
 * An xz file's content. It is cached unpacked, so that no later visit has that to do.
 * @template T
 * @param {Downloads} downloads
 * @param {string} path
 * @param {Downloads["unpacker"]} unpacker
 * @param {(streaming: Response) => Promise<T>} use
 * @param {(bytes: Uint8Array<ArrayBuffer>) => T | Promise<T>} useCached Streaming it would only cost time.
 * @returns {Promise<T>}
 */
export async function unpacked(downloads, path, unpacker, use, useCached) {
  const file = { url: address(path), digest: downloads.digests[path.replace(/\.xz\.bin$/, "")] };
  // On a first visit nothing is cached, and asking would delay the downloads.
  const isFirstVisit = downloads.source.isCached && !hasWorker();
  const cached = isFirstVisit ? undefined : await cachedContent(file, UNPACKED);
  if (cached) {
    reportProgress(downloads, path, downloads.sizes[path]);
    return useCached(cached.bytes);
  }
  unpacker.start();
  const { result, toCache } = await fromSource(downloads, path, async (packed) => {
    const content = unpacker.unpack(packed);
    return { toCache: content.clone(), result: await use(content) };
  });
  downloads.cacheQueue.push([file.url, () => toCache, UNPACKED]);
  return result;
}

/**
 * A package as it is, or an archive unpacked. Whoever asks second shares the work.
 * @param {Downloads} downloads
 * @param {string} path
 * @returns {Promise<ArrayBuffer>}
 */
export function bytesOf(downloads, path) {
  /** @param {Response} content */
  const read = (content) => content.arrayBuffer();
  /** @param {Response} packed */
  const inflate = ({ body }) => read(new Response(body?.pipeThrough(new DecompressionStream("deflate"))));
  downloads.contents[path] ??= path.endsWith(".xz.bin")
    ? unpacked(downloads, path, downloads.unpacker, read, ({ buffer }) => buffer)
    : fromSource(downloads, path, /\.(whl|zip)\.bin$/.test(path) ? read : inflate);
  return downloads.contents[path];
}

/** @type {(downloads: Downloads, path: string) => Promise<any>} */
export async function moduleOf(downloads, path) {
  const module = await import(address(path)).catch((cause) => Promise.reject(downloadError(path, cause)));
  reportProgress(downloads, path);
  return module;
}

/**
 * WebKit sends a synchronous request past the service worker, so what is cached is read beforehand.
 * @param {Downloads} downloads
 * @param {string[]} paths
 */
export async function syncReaderOf({ source, digests }, paths) {
  /** @param {string} path */
  const find = (path) =>
    hasWorker() ? cachedContent({ url: address(path), digest: digests[path] }, FILES) : undefined;
  const cached = await Promise.all(paths.map(find));
  return (/** @type {string} */ path) => cached[paths.indexOf(path)]?.bytes ?? source.readSync(path);
}

/**
 * The browser fetches scripts and media by itself, and would give a damaged one again for ten minutes.
 * @param {string[]} paths
 */
export const refreshHttpCache = (paths) =>
  Promise.allSettled(
    paths.map((path) => download({ url: address(path), digest: page.digests[path] }, () => {})),
  );

/**
 * Older releases of what was unpacked go first, so a player who leaves midway is not left with both.
 * The service worker prunes the rest.
 * @param {Downloads} downloads
 */
export async function cacheDownloads({ cacheQueue }) {
  try {
    for (const [url, content, cacheName] of cacheQueue.splice(0)) {
      if (cacheName === UNPACKED) await deleteOtherReleases(url);
      await putInCache(url, content(), cacheName);
    }
  } catch {
    // Storage is denied or full.
  }
}

/** @param {string} url */
async function deleteOtherReleases(url) {
  const cache = await caches.open(UNPACKED);
  for (const { url: other } of await cache.keys())
    if (other !== cacheKey(url) && other.split("/").pop() === url.split("/").pop()) await cache.delete(other);
}
