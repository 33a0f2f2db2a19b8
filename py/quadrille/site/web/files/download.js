// Downloading a file and checking it, for the page, the hub and the service worker.

/** A connection that has brought nothing for this long counts as lost. */
export const TIMEOUT_SECONDS = 12;

/** For a request whose whole answer is small. `AbortSignal.timeout` names its error variously. */
export function timeoutSignal() {
  const controller = new AbortController();
  setTimeout(() => controller.abort(), TIMEOUT_SECONDS * 1000);
  return controller.signal;
}

/** @typedef {{ sizes?: Record<string, number>, digests?: Record<string, string> }} FileList By path. */
/** @typedef {{ url: string, size?: number, digest?: string }} FileInfo As the builder gave it. */
/** @typedef {{ bytes: Uint8Array<ArrayBuffer>, type: string }} Content A blob would go to the browser and back. */
/**
 * @typedef {object} Options
 * @property {typeof fetch} [fetch]
 * @property {RequestCache} [cache] For the first try.
 * @property {(bytes: number) => void} [onProgress]
 * @property {boolean} [lastTryWaits] Whether it has no timeout, as a player can give it up.
 */

// Of any download, since one file may be kept waiting by the others.
let chunksReceived = 0;

/** @param {Content} content */
export const responseOf = ({ bytes, type }) => new Response(bytes, { headers: { "Content-Type": type } });

/** @type {(content: Content, file: FileInfo) => Promise<boolean>} */
async function isIntact({ bytes }, { size, digest }) {
  if (size !== undefined && bytes.length !== size) return false;
  if (!digest || !crypto.subtle) return true; // plain HTTP has no digests, and no caches either
  const sum = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  return Array.from(sum, (byte) => byte.toString(16).padStart(2, "0"))
    .join("")
    .startsWith(digest);
}

/** @param {string} url A cache refuses the portable edition's addresses. The key is never fetched. */
export const cacheKey = (url) => url.replace(/^file:\/*/, "https://file.invalid/");

/**
 * Nothing if it is missing or damaged. A damaged file stays until a good one replaces it.
 * @param {FileInfo} file
 * @param {string} cacheName
 */
export async function cachedContent(file, cacheName) {
  try {
    const cached = await caches.match(cacheKey(file.url), { cacheName, ignoreVary: true });
    const content = cached && { bytes: new Uint8Array(await cached.arrayBuffer()), type: typeOf(cached) };
    return content && (await isIntact(content, file)) ? content : undefined;
  } catch {
    // Storage is denied, or the cache cannot be read.
  }
}

/** @type {(url: string, response: Response, cacheName: string) => Promise<void>} */
export const putInCache = async (url, response, cacheName) =>
  (await caches.open(cacheName)).put(cacheKey(url), response);

/** @param {Response} response */
const typeOf = (response) => response.headers.get("Content-Type") ?? "";

/**
 * Resolves once the file has come intact. `use` may work on it as it streams, and begins again with
 * the second try, which goes past an HTTP cache that may hold it damaged or stalled.
 * @template T
 * @param {FileInfo} file
 * @param {(streaming: Response) => T} use
 * @param {Options} [options]
 */
export function download(file, use, options = {}) {
  return tryOnce(file, use, { ...options, lastTryWaits: false })
    .catch(() => tryOnce(file, use, { ...options, cache: "reload" }))
    .catch((cause) => Promise.reject(downloadError(file.url, cause)));
}

/** @param {string} url The page stands still until it has come. */
export function downloadSync(url) {
  const request = new XMLHttpRequest();
  request.open("GET", url, false);
  request.overrideMimeType("text/plain; charset=x-user-defined");
  request.send();
  if (request.status !== 200) throw new Error(`${url}: HTTP ${request.status}`);
  return bytesIn(request.responseText);
}

/** @param {string} text One character a byte. */
export function bytesIn(text) {
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return bytes;
}

/** @type {(name: string, cause: Error) => Error} */
export const downloadError = (name, cause) =>
  Object.assign(new Error(`${name}: ${cause.message}`), { isDownload: true });

/**
 * @template T
 * @param {FileInfo} file
 * @param {(streaming: Response) => T} use
 * @param {Options} options
 */
async function tryOnce(file, use, { fetch = self.fetch, cache, onProgress, lastTryWaits }) {
  const controller = new AbortController();
  const stopWatching = watchForStall(() => lastTryWaits || controller.abort());
  const { readable, writable } = new TransformStream({}, {}, { highWaterMark: Infinity });
  const writer = writable.getWriter();
  try {
    const response = await fetch(file.url, { cache, signal: controller.signal });
    if (!response.ok) throw new Error(`HTTP ${response.status}`);
    const type = typeOf(response);
    const result = Promise.resolve(use(new Response(readable, { headers: { "Content-Type": type } })));
    result.catch(() => {}); // what is wrong with the file explains more
    const reader = response.body?.getReader();
    const chunks = [];
    let bytes = 0;
    for (let next = await reader?.read(); next?.value; next = await reader?.read()) {
      chunksReceived++;
      chunks.push(next.value);
      bytes += next.value.length;
      writer.write(next.value).catch(() => {});
      onProgress?.(bytes);
    }
    stopWatching();
    if (bytes !== (file.size ?? bytes)) throw new Error("it arrived cut short");
    writer.close().catch(() => {});
    const content = { bytes: concatenate(chunks), type };
    if (!(await isIntact(content, file))) throw new Error("it arrived damaged");
    return { content, result: await result };
  } catch (error) {
    stopWatching();
    writer.abort(error).catch(() => {});
    throw error;
  }
}

/** @param {Uint8Array[]} chunks */
export function concatenate(chunks) {
  const all = new Uint8Array(chunks.reduce((length, chunk) => length + chunk.length, 0));
  let at = 0;
  for (const chunk of chunks) {
    all.set(chunk, at);
    at += chunk.length;
  }
  return all;
}

/**
 * It counts ticks, not clock time, so a sleeping device or a busy thread is no stall.
 * @param {() => unknown} onStall
 */
function watchForStall(onStall) {
  let lastCount = chunksReceived;
  let seconds = 0;
  const timer = setInterval(() => {
    seconds = lastCount === chunksReceived ? seconds + 1 : 1;
    lastCount = chunksReceived;
    if (seconds === TIMEOUT_SECONDS) onStall();
  }, 1000);
  return () => clearInterval(timer);
}
