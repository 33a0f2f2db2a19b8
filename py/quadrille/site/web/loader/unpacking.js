// Has an xz file unpacked as it streams, and keeps the result, so that no later visit does it again.
// The page does the fetching and keeping: in WebKit a worker's fetch misses the offline copy.

import { savesFolder } from "../page.js";

const UNPACKED = `quadrille:${savesFolder}:unpacked`;

/** Unpacks files in turn, in a worker that lasts while there are any. */
export class Unpacker {
  /** @type {Worker | undefined} */
  worker;
  /** @type {Set<(why?: string) => void>} How to end each file that it has in hand. */
  jobs = new Set();

  /** @param {string} script */
  startWorker(script) {
    const worker = new Worker(script);
    worker.onerror = (event) => {
      event.preventDefault();
      for (const end of this.jobs) end("its unpacker could not be run");
    };
    return worker;
  }

  /**
   * @param {Promise<ReadableStream>} packed
   * @param {string} script The worker's address.
   * @param {(why: string) => void} onFault
   */
  unpack(packed, script, onFault) {
    const { port1: port, port2 } = new MessageChannel();
    this.worker ??= this.startWorker(script);
    this.worker.postMessage(null, [port2]);
    async function feed() {
      const reader = (await packed).getReader();
      for (let part = await reader.read(); !part.done; part = await reader.read()) {
        port.postMessage({ chunk: part.value });
      }
    }
    return new ReadableStream({
      start: (controller) => {
        /** @param {string} [why] */
        const end = (why) => {
          if (!this.jobs.delete(end)) return;
          port.onmessage = null;
          if (!this.jobs.size) {
            this.worker?.terminate();
            this.worker = undefined;
          }
          if (!why) return controller.close();
          onFault(why);
          controller.error(new Error(why));
        };
        this.jobs.add(end);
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
}

/** @param {string} url A cache refuses the portable edition's addresses. The key is never fetched. */
const keyOf = (url) => url.replace(/^file:\/*/, "https://file.invalid/");

/** @param {string} url */
export const keptUnpacked = async (url) => caches.match(keyOf(url), { cacheName: UNPACKED });

/**
 * Also drops older releases of each file.
 * @param {Map<string, Response>} unpacked By address. It is emptied.
 */
export async function keepUnpacked(unpacked) {
  const files = [...unpacked];
  unpacked.clear();
  for (const [url, response] of files) {
    const cache = await caches.open(UNPACKED);
    const key = keyOf(url);
    await cache.put(key, response);
    for (const { url: other } of await cache.keys()) {
      if (other !== key && other.split("/").pop() === key.split("/").pop()) await cache.delete(other);
    }
  }
}
