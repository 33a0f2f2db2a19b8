// The files that pages list: getting each once, storing it, and serving it.

import { download, responseOf, store, storedCopy } from "../files/get-file.js";
import { address, cacheName, isNamedByContent } from "./scope.js";

const AT_ONCE = 8; // a browser refuses thousands, and the rest would seem to have gone silent

/** @typedef {import("../files/get-file.js").Wanted & { key: string }} Wanted The key changes with the content. */
/** @typedef {import("../files/get-file.js").Whole} Whole */
/** @typedef {{ sizes?: Record<string, number>, digests?: Record<string, string> }} Listing */

/** @type {Map<string, Wanted>} What pages have said of their files, by key. */
const known = new Map();
/** @type {Map<string, { arriving: Promise<Response>, whole: Promise<Whole> }>} Whoever asks second shares it. */
const inHand = new Map();

export const openFiles = () => caches.open(cacheName("files"));

/** @param {Listing} listing */
export function learn({ sizes = {}, digests = {} }) {
  const files = Object.entries(sizes).map(([path, size]) => ({
    url: address(path),
    key: address(path) + (isNamedByContent(path) ? "" : `?${digests[path]}`),
    size,
    digest: digests[path],
  }));
  for (const file of files) if (file.digest || !known.has(file.key)) known.set(file.key, file);
  return files;
}

/** @param {Wanted} file */
function getFile(file) {
  const shared = inHand.get(file.key);
  if (shared) return shared;
  /** @type {(response: Response) => void} */
  let arrive = () => {};
  /** @type {Promise<Response>} */
  const begun = new Promise((resolve) => {
    arrive = resolve;
  });
  async function get() {
    const copy = await storedCopy({ ...file, url: file.key }, cacheName("files"));
    if (copy) return copy;
    // The page that has just run has left its scripts in the HTTP cache.
    const got = await download(file, arrive, {}, "force-cache");
    await store(file.key, responseOf(got.whole), cacheName("files"));
    return got.whole;
  }
  const whole = get().finally(() => inHand.delete(file.key));
  const work = { whole, arriving: Promise.race([begun, whole.then(responseOf)]) };
  work.arriving.catch(() => {}); // whoever waits for it hears of that
  inHand.set(file.key, work);
  return work;
}

/**
 * Gets those that are not stored. One that is, is checked when it is used.
 * @param {Listing} listing
 */
export async function keepFiles(listing) {
  const files = learn(listing);
  const stored = new Set((await (await openFiles()).keys()).map((request) => request.url));
  const lacking = files.filter(({ key }) => !stored.has(key)).values();
  const turns = Array.from({ length: AT_ONCE }, async () => {
    for (const file of lacking) await getFile(file).whole;
  });
  await Promise.all(turns);
}

/**
 * Nothing if no page has listed it and it is not stored, as with a large film.
 * @param {Request} request
 * @param {string} key
 */
export async function answerFile(request, key) {
  const [file, range] = [known.get(key), request.headers.get("Range")];
  // The loader shows its own files' progress, and checks them itself. Its second try waits for ours.
  const isFollowed = key.endsWith(".bin") && request.cache !== "reload";
  if (file && isFollowed) return (await getFile(file).arriving).clone();
  const body = await (file ? getFile(file).whole : storedCopy({ url: key }, cacheName("files")));
  return body && (range ? part(body, range) : responseOf(body));
}

/**
 * Sound and video ask for ranges, and cannot seek in an answer that ignores them.
 * @param {Whole} body
 * @param {string} range
 */
function part(body, range) {
  const size = body.bytes.length;
  const [, from, to] = range.match(/^bytes=(\d*)-(\d*)$/) ?? [];
  if (!from && !to) return responseOf(body);
  const first = from ? Number(from) : Math.max(0, size - Number(to));
  const last = from && to ? Math.min(Number(to), size - 1) : size - 1;
  if (first > last)
    return new Response(null, { status: 416, headers: { "Content-Range": `bytes */${size}` } });
  const headers = {
    "Content-Type": body.type,
    "Accept-Ranges": "bytes",
    "Content-Range": `bytes ${first}-${last}/${size}`,
    "Content-Length": String(last - first + 1),
  };
  return new Response(body.bytes.subarray(first, last + 1), { status: 206, headers });
}
