// The big downloads, and retrying them. They start together; PyScript would start them one by one.

import { address, inHand, page } from "../page.js";
import { fail, showProgress } from "./screens.js";

export const wasmPath = `${page.urls.pyodide}pyodide.asm.wasm`;
const bigFiles = [wasmPath, page.urls.library, ...page.urls.archives, ...page.urls.wheels];
const received = Object.fromEntries(bigFiles.map((path) => [path, 0]));
const damaged = new Set();
// Left by the retry button, in the one place that outlasts a reload even where storage is denied.
const distrusted = history.state?.damaged ?? [];
if (distrusted.length) history.replaceState(null, "");

/**
 * @param {string} path
 * @param {number} bytes
 */
function count(path, bytes) {
  received[path] += bytes;
  /** @param {Record<string, number>} sizes */
  const sum = (sizes) => bigFiles.reduce((total, file) => total + sizes[file], 0);
  showProgress(Math.min(1, sum(received) / sum(page.sizes)));
}

/**
 * @param {string} path
 * @param {Response} response
 */
async function follow(path, response) {
  if (!response.ok) throw new Error(`${path}: HTTP ${response.status}`);
  if (!(path in page.sizes)) return; // the portable edition's files are already here
  // The service worker has checked what it keeps, and counting ten megabytes takes time.
  if (response.headers.has("quadrille-whole")) return count(path, page.sizes[path]);
  const reader = bodyOf(response.clone()).getReader();
  /** @type {BlobPart[]} */
  const parts = [];
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    parts.push(part.value);
    count(path, part.value.length);
  }
  if (received[path] < page.sizes[path]) throw new Error(`${path} was cut short`);
  inHand.set(path, () => new Blob(parts, { type: response.headers.get("Content-Type") ?? "" }));
}

/** @param {Response} response */
const bodyOf = (response) => /** @type {ReadableStream<Uint8Array<ArrayBuffer>>} */ (response.body);

/**
 * The untouched response is handed on, because browsers compile WebAssembly best from it.
 * @param {typeof fetch} fetchFile
 * @param {string} path
 */
export function download(fetchFile, path) {
  const response = fetchFile(address(path), { cache: distrusted.includes(path) ? "reload" : "default" });
  response
    .then((answer) => follow(path, answer))
    .catch((error) => {
      damaged.add(path);
      fail("failed", error);
    });
  return response;
}

/** @param {Promise<Response>} response */
export async function unpackArchive(response) {
  const stream = bodyOf(await response).pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

// A file that arrived damaged would otherwise come back from the cache for ten minutes.
export function forgetSuspects() {
  history.replaceState({ damaged: [...damaged] }, "");
  if (damaged.size) return;
  // An import cannot bypass the cache, nor say which module failed, so all are fetched anew.
  const scripts = Object.keys(page.sizes).filter((path) => /\.m?js$/.test(path));
  /** @param {string} path */
  const refresh = async (path) => (await fetch(address(path), { cache: "reload" })).blob();
  const refreshed = Promise.allSettled(scripts.map(refresh));
  return Promise.race([refreshed, new Promise((resolve) => setTimeout(resolve, 3000))]);
}
