// The files that pages list: downloading each once, caching it, and serving it.

import parseRange from "range-parser";
import { cachedContent, download, putInCache, responseOf } from "../files/download.js";
import { address, cacheName, isNamedByContent } from "./scope.js";

const PARALLEL_DOWNLOADS = 8; // a browser refuses thousands, and the rest would seem to have stalled

/** @typedef {import("../files/download.js").FileInfo & { key: string }} FileInfo The key changes with the content. */
/** @typedef {import("../files/download.js").Content} Content */
/** @typedef {import("../files/download.js").FileList} FileList */

/** @type {Map<string, FileInfo>} By key. */
const registered = new Map();
/** @type {Map<string, { streaming: Promise<Response>, content: Promise<Content> }>} Whoever asks second shares it. */
const inFlight = new Map();

export const openFileCache = () => caches.open(cacheName("files"));

/** @param {FileList} list */
export function registerFiles({ sizes = {}, digests = {} }) {
  const files = Object.entries(sizes).map(([path, size]) => ({
    url: address(path),
    key: address(path) + (isNamedByContent(path) ? "" : `?${digests[path]}`),
    size,
    digest: digests[path],
  }));
  for (const file of files) registered.set(file.key, file);
  return files;
}

/** @param {FileInfo} file */
function getFile(file) {
  const shared = inFlight.get(file.key);
  if (shared) return shared;
  /** @type {(response: Response) => void} */
  let onResponse = () => {};
  /** @type {Promise<Response>} */
  const response = new Promise((resolve) => {
    onResponse = resolve;
  });
  async function get() {
    const cached = await cachedContent({ ...file, url: file.key }, cacheName("files"));
    if (cached) return cached;
    // The page that has just run has left its scripts in the HTTP cache.
    const { content } = await download(file, onResponse, { cache: "force-cache" });
    await putInCache(file.key, responseOf(content), cacheName("files"));
    return content;
  }
  const content = get().finally(() => inFlight.delete(file.key));
  const request = { content, streaming: Promise.race([response, content.then(responseOf)]) };
  request.streaming.catch(() => {}); // whoever waits for it gets the error
  inFlight.set(file.key, request);
  return request;
}

/**
 * Downloads those that are not cached. One that is, is checked when it is used.
 * @param {FileList} list
 */
export async function cacheFiles(list) {
  const files = registerFiles(list);
  const cached = new Set((await (await openFileCache()).keys()).map((request) => request.url));
  const queue = files.filter(({ key }) => !cached.has(key)).values();
  const downloaders = Array.from({ length: PARALLEL_DOWNLOADS }, async () => {
    for (const file of queue) await getFile(file).content;
  });
  await Promise.all(downloaders);
}

/**
 * Nothing if no page has listed it and it is not cached, as with a large film.
 * @param {Request} request
 * @param {string} key
 */
export async function answerFile(request, key) {
  const [file, range] = [registered.get(key), request.headers.get("Range")];
  // The loader shows its own files' progress, and checks them itself. Its second try waits for ours.
  const isStreamed = key.endsWith(".bin") && request.cache !== "reload";
  if (file && isStreamed) return (await getFile(file).streaming).clone();
  const content = await (file ? getFile(file).content : cachedContent({ url: key }, cacheName("files")));
  return content && (range ? partialResponse(content, range) : responseOf(content));
}

/**
 * Sound and video ask for ranges, and cannot seek in an answer that ignores them.
 * @param {Content} content
 * @param {string} header
 */
function partialResponse({ bytes, type }, header) {
  const ranges = parseRange(bytes.length, header);
  if (typeof ranges === "number")
    return new Response(null, { status: 416, headers: { "Content-Range": `bytes */${bytes.length}` } });
  const [{ start, end }] = ranges;
  const headers = {
    "Content-Type": type,
    "Accept-Ranges": "bytes",
    "Content-Range": `bytes ${start}-${end}/${bytes.length}`,
    "Content-Length": String(end - start + 1),
  };
  return new Response(bytes.subarray(start, end + 1), { status: 206, headers });
}
