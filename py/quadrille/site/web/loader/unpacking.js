// Has an xz file unpacked as it streams, and keeps the result, so that no later visit does it again.
// The page does the fetching and keeping: in WebKit a worker's fetch misses the offline copy.

import { savesFolder } from "../page.js";

const UNPACKED = `quadrille:${savesFolder}:unpacked`;

/** @type {Worker | undefined} One serves all files, as starting one costs more than a small file. */
let worker;
/** @type {Set<(why?: string) => void>} How to end each file that it has in hand. */
const jobs = new Set();

/** @param {string} script */
function startWorker(script) {
  const started = new Worker(script);
  started.onerror = (event) => {
    event.preventDefault();
    for (const end of jobs) end("its unpacker could not be run");
  };
  return started;
}

/**
 * @param {Promise<ReadableStream>} packed
 * @param {string} script The worker's address.
 * @param {(why: string) => void} onFault
 */
export function unpack(packed, script, onFault) {
  const { port1: port, port2 } = new MessageChannel();
  worker ??= startWorker(script);
  worker.postMessage(null, [port2]);
  async function feed() {
    const reader = (await packed).getReader();
    for (let part = await reader.read(); !part.done; part = await reader.read()) {
      port.postMessage({ chunk: part.value });
    }
  }
  return new ReadableStream({
    start(controller) {
      /** @param {string} [why] */
      const end = (why) => {
        if (!jobs.delete(end)) return;
        port.onmessage = null;
        if (!jobs.size) {
          worker?.terminate();
          worker = undefined;
        }
        if (!why) return controller.close();
        onFault(why);
        controller.error(new Error(why));
      };
      jobs.add(end);
      port.onmessage = ({ data }) => (data.chunk ? controller.enqueue(data.chunk) : end(data.error));
      feed().then(
        () => port.postMessage({}),
        (error) => {
          port.postMessage({ error: error.message }); // or the next file would wait for ever
          end(error.message);
        },
      );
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
