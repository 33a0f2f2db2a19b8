// Has an xz file unpacked as it streams, and keeps the result, so that no later visit does it again.
// The page does the fetching and keeping: in WebKit a worker's fetch misses the offline copy.

import { savesFolder } from "../page.js";

const UNPACKED = `quadrille:${savesFolder}:unpacked`;

/**
 * @param {Promise<ReadableStream>} packed
 * @param {string} script The worker's address.
 * @param {(why: string) => void} onFault
 */
export function unpack(packed, script, onFault) {
  const worker = new Worker(script);
  async function feed() {
    const reader = (await packed).getReader();
    for (let part = await reader.read(); !part.done; part = await reader.read()) {
      worker.postMessage({ chunk: part.value });
    }
    worker.postMessage({});
  }
  return new ReadableStream({
    start(controller) {
      /** @param {string} [why] */
      const end = (why) => {
        worker.terminate();
        if (!why) return controller.close();
        onFault(why);
        controller.error(new Error(why));
      };
      worker.onerror = (event) => {
        event.preventDefault();
        end("its unpacker could not be run");
      };
      worker.onmessage = ({ data }) => (data.chunk ? controller.enqueue(data.chunk) : end(data.error));
      feed().catch((error) => end(error.message));
    },
  });
}

/** @param {string} url */
export const keptUnpacked = async (url) => caches.match(url, { cacheName: UNPACKED });

/**
 * Also drops older releases of each file.
 * @param {Map<string, Response>} unpacked By address. It is emptied.
 */
export async function keepUnpacked(unpacked) {
  const files = [...unpacked];
  unpacked.clear();
  for (const [url, response] of files) {
    const cache = await caches.open(UNPACKED);
    await cache.put(url, response);
    for (const { url: other } of await cache.keys()) {
      if (other !== url && other.split("/").pop() === url.split("/").pop()) await cache.delete(other);
    }
  }
}
