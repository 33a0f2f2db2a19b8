// The one way to get a file, for the page, the hub and the service worker.

/** A line that has brought nothing for this long counts as dead. */
export const SILENCE_SECONDS = 12;

/** For a request whose whole answer is small. `AbortSignal.timeout` names its error variously. */
export function silenceLimit() {
  const stop = new AbortController();
  setTimeout(() => stop.abort(), SILENCE_SECONDS * 1000);
  return stop.signal;
}

/**
 * @typedef {object} Wanted A file, and what the builder says that it must be.
 * @property {string} url
 * @property {number} [size]
 * @property {string} [digest]
 */
/**
 * @typedef {object} Line
 * @property {typeof fetch} [fetch]
 * @property {(bytes: number) => void} [onProgress] Hears how much of the file has come.
 * @property {boolean} [waitsOn] Whether the last try outlasts silence, as a player can give it up.
 */

// Parts of any download. One file may be kept waiting by the others.
let partsHeard = 0;

/** @typedef {{ bytes: Uint8Array<ArrayBuffer>, type: string }} Whole A blob would go to the browser and back. */

/** @param {Whole} whole */
export const responseOf = ({ bytes, type }) => new Response(bytes, { headers: { "Content-Type": type } });

/** @type {(whole: Whole, file: Wanted) => Promise<boolean>} */
async function isRight({ bytes }, { size, digest }) {
  if (size !== undefined && bytes.length !== size) return false;
  if (!digest || !crypto.subtle) return true; // plain HTTP has no digests, and can keep nothing
  const sum = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  return Array.from(sum, (byte) => byte.toString(16).padStart(2, "0"))
    .join("")
    .startsWith(digest);
}

/** @param {string} url A cache refuses the portable edition's addresses. The key is never fetched. */
export const keyOf = (url) => url.replace(/^file:\/*/, "https://file.invalid/");

/**
 * The stored copy, if it is right. A bad one stays until a right one replaces it.
 * @param {Wanted} file
 * @param {string} cacheName
 */
export async function storedCopy(file, cacheName) {
  try {
    const copy = await caches.match(keyOf(file.url), { cacheName, ignoreVary: true });
    const whole = copy && { bytes: new Uint8Array(await copy.arrayBuffer()), type: typeOf(copy) };
    return whole && (await isRight(whole, file)) ? whole : undefined;
  } catch {
    // Storage is denied, or the copy cannot be read.
  }
}

/** @type {(url: string, right: Response, cacheName: string) => Promise<void>} */
export const store = async (url, right, cacheName) => (await caches.open(cacheName)).put(keyOf(url), right);

/** @param {Response} response */
const typeOf = (response) => response.headers.get("Content-Type") ?? "";

/**
 * Resolves once the file has come whole and right. `use` may work on it as it arrives, and begins
 * again with the second try, which goes past an HTTP cache that may hold it damaged or stalled.
 * @template T
 * @param {Wanted} file
 * @param {(arriving: Response) => T} use
 * @param {Line} [line]
 * @param {RequestCache} [firstTry]
 */
export function download(file, use, line = {}, firstTry = "default") {
  return tryOnce(file, use, { ...line, waitsOn: false }, firstTry)
    .catch(() => tryOnce(file, use, line, "reload"))
    .catch((cause) => Promise.reject(failedDownload(file.url, cause)));
}

/** @param {string} url The page stands still until it has come. */
export function downloadNow(url) {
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
export const failedDownload = (name, cause) =>
  Object.assign(new Error(`${name}: ${cause.message}`), { isDownload: true });

/**
 * @template T
 * @param {Wanted} file
 * @param {(arriving: Response) => T} use
 * @param {Line} line
 * @param {RequestCache} cache
 */
async function tryOnce(file, use, { fetch = self.fetch, onProgress, waitsOn }, cache) {
  const stop = new AbortController();
  const endWatch = watchSilence(() => waitsOn || stop.abort());
  const { readable, writable } = new TransformStream({}, {}, { highWaterMark: Infinity });
  const onward = writable.getWriter();
  try {
    const response = await fetch(file.url, { cache, signal: stop.signal });
    if (!response.ok) throw new Error(`HTTP ${response.status}`);
    const type = typeOf(response);
    const using = Promise.resolve(use(new Response(readable, { headers: { "Content-Type": type } })));
    using.catch(() => {}); // what is wrong with the file explains more
    const reader = response.body?.getReader();
    const parts = [];
    let bytes = 0;
    for (let part = await reader?.read(); part?.value; part = await reader?.read()) {
      partsHeard++;
      parts.push(part.value);
      bytes += part.value.length;
      onward.write(part.value).catch(() => {});
      onProgress?.(bytes);
    }
    endWatch();
    if (bytes !== (file.size ?? bytes)) throw new Error("it arrived cut short");
    onward.close().catch(() => {});
    const whole = { bytes: joined(parts), type };
    if (!(await isRight(whole, file))) throw new Error("it arrived damaged");
    return { whole, used: await using };
  } catch (error) {
    endWatch();
    onward.abort(error).catch(() => {});
    throw error;
  }
}

/** @param {Uint8Array[]} parts */
export function joined(parts) {
  const all = new Uint8Array(parts.reduce((length, part) => length + part.length, 0));
  let at = 0;
  for (const part of parts) {
    all.set(part, at);
    at += part.length;
  }
  return all;
}

/**
 * It counts ticks, not clock time, which forgives a sleeping device or a busy thread.
 * @param {() => unknown} onSilence
 */
function watchSilence(onSilence) {
  let [heard, seconds] = [partsHeard, 0];
  const timer = setInterval(() => {
    [heard, seconds] = [partsHeard, heard === partsHeard ? seconds + 1 : 1];
    if (seconds === SILENCE_SECONDS) onSilence();
  }, 1000);
  return () => clearInterval(timer);
}
