// What a start does with files: it counts them, unpacks them, and stores them once there is time.

import { hasWorker } from "../connection.js";
import { download, failedDownload, keyOf, responseOf, store, storedCopy } from "../files/get-file.js";
import { address, page, savesFolder } from "../page.js";

/** @typedef {import("./start-python.js").Start} Start */

const [FILES, UNPACKED] = ["files", "unpacked"].map((kind) => `quadrille:${savesFolder}:${kind}`);

/**
 * @param {Start} start
 * @param {string} path
 * @param {number} bytes
 */
export function noteProgress({ received }, path, bytes = 1) {
  if (bytes <= (received[path] ?? 0)) return; // a second try has yet to get as far
  received[path] = bytes;
  dispatchEvent(new Event("download-progress"));
}

/**
 * @template T
 * @param {Start} start
 * @param {string} path
 * @param {(arriving: Response) => Promise<T>} use
 * @returns {Promise<T>}
 */
async function fromSource(start, path, use) {
  const { fetch, isStored } = start.source;
  const file = { url: address(path), size: start.sizes[path], digest: start.digests[path] };
  /** @param {number} bytes */
  const onProgress = (bytes) => noteProgress(start, path, bytes);
  const { whole, used } = await download(file, use, { fetch, onProgress, waitsOn: true });
  if (isStored && !hasWorker()) start.unstored.push([file.url, () => responseOf(whole), FILES]);
  return used;
}

/**
 * An xz file's content, which is stored unpacked, so that no later visit has that to do.
 * @template T
 * @param {Start} start
 * @param {string} path
 * @param {Start["unpacker"]} unpacker
 * @param {(arriving: Response) => Promise<T>} use
 * @param {(stored: Uint8Array<ArrayBuffer>) => T | Promise<T>} useStored Streaming it would only cost time.
 * @returns {Promise<T>}
 */
export async function unpacked(start, path, unpacker, use, useStored) {
  const file = { url: address(path), digest: start.digests[path.replace(/\.xz\.bin$/, "")] };
  // On a first visit nothing is stored, and asking would delay the downloads.
  const copy = start.source.isStored && !hasWorker() ? undefined : await storedCopy(file, UNPACKED);
  if (copy) {
    noteProgress(start, path, start.sizes[path]);
    return useStored(copy.bytes);
  }
  unpacker.start();
  const { used, spare } = await fromSource(start, path, async (packed) => {
    const content = unpacker.unpack(packed);
    return { spare: content.clone(), used: await use(content) };
  });
  start.unstored.push([file.url, () => spare, UNPACKED]);
  return used;
}

/**
 * A package as it is, or an archive unpacked. Whoever asks second shares the work.
 * @param {Start} start
 * @param {string} path
 * @returns {Promise<ArrayBuffer>}
 */
export function bytesOf(start, path) {
  /** @param {Response} content */
  const read = (content) => content.arrayBuffer();
  /** @param {Response} packed */
  const inflate = ({ body }) => read(new Response(body?.pipeThrough(new DecompressionStream("deflate"))));
  start.contents[path] ??= path.endsWith(".xz.bin")
    ? unpacked(start, path, start.unpacker, read, ({ buffer }) => buffer)
    : fromSource(start, path, /\.(whl|zip)\.bin$/.test(path) ? read : inflate);
  return start.contents[path];
}

/**
 * @param {Start} start
 * @param {string} path
 */
export async function moduleOf(start, path) {
  const module = await import(address(path)).catch((cause) => Promise.reject(failedDownload(path, cause)));
  noteProgress(start, path);
  return module;
}

/**
 * For a file that Python may want at once. WebKit sends such a request past the service worker.
 * @param {Start} start
 * @param {string} path
 */
export async function readerOf({ source, digests }, path) {
  const copy =
    path && hasWorker() && (await storedCopy({ url: address(path), digest: digests[path] }, FILES));
  return () => (copy ? copy.bytes : source.readNow(path));
}

/**
 * The browser fetches scripts and media by itself, and would give a damaged one again for ten minutes.
 * @param {string[]} paths
 */
export const refresh = (paths) =>
  Promise.allSettled(
    paths.map((path) => download({ url: address(path), digest: page.digests[path] }, () => {})),
  );

/**
 * Older releases of what was unpacked go first, so a player who leaves midway is not left with both.
 * The service worker tidies the rest.
 * @param {Start} start
 */
export async function storeDownloads({ unstored }) {
  try {
    for (const [url, right, cacheName] of unstored.splice(0)) {
      const cache = await caches.open(UNPACKED);
      for (const { url: other } of cacheName === UNPACKED ? await cache.keys() : [])
        if (other !== keyOf(url) && other.split("/").pop() === url.split("/").pop())
          await cache.delete(other);
      await store(url, right(), cacheName);
    }
  } catch {
    // Storage is denied or full.
  }
}
