// Downloads one xz file and unpacks it as it streams, away from the page's thread.

import { XzReadableStream } from "xz-decompress";
import { arriving } from "./arriving.js";

/**
 * Keeps the result, so that no later visit unpacks it again, and drops older releases of it.
 * @param {string} cacheName
 * @param {string} url
 * @param {Blob} body
 */
async function keep(cacheName, url, body) {
  const cache = await caches.open(cacheName);
  await cache.put(url, new Response(body));
  for (const { url: other } of await cache.keys()) {
    if (other !== url && other.split("/").pop() === url.split("/").pop()) await cache.delete(other);
  }
}

/** @param {import("./downloads.js").Job} job */
async function unpack({ url, carried, size, cache, cacheName, type }) {
  const response = carried ? new Response(carried) : await fetch(url, { cache });
  const reader = new XzReadableStream(arriving(response, size, postMessage.bind(self))).getReader();
  const chunks = [];
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    chunks.push(/** @type {Uint8Array<ArrayBuffer>} */ (part.value));
    postMessage({ chunk: part.value });
  }
  postMessage({ isDone: true });
  await keep(cacheName, url, new Blob(chunks, { type })).catch(() => {}); // storage may be denied
}

self.onmessage = ({ data }) =>
  unpack(data)
    .catch((error) => postMessage({ error: error.message }))
    .finally(close);
