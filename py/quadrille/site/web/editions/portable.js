// The file:// edition. Classic scripts carry its files, because it may neither fetch nor import.

import { bytesIn } from "../files/get-file.js";
import { address, savesFolder } from "../page.js";
import { framedStore } from "../saves/framed-store.js";
import { storeAt } from "../saves/store.js";

// Where all files share one storage, their origin is "file://". WebKit gives a frame none of it.
export const openStore = () => (location.origin === "null" ? framedStore() : storeAt(savesFolder));
export const misplaced = false;

/** @type {Record<string, string>} */
const carried = {};

export function begin() {
  addEventListener("carried-files", (event) =>
    Object.assign(carried, /** @type {CustomEvent} */ (event).detail),
  );
}

export function beginHub() {}
export function afterLoad() {}

/** @param {string} path */
const readNow = (path) => bytesIn(atob(carried[path]));

/** @param {string} path */
function unpack(path) {
  const stream = new Response(readNow(path)).body;
  // What is named .bin is packed already.
  return new Response(path.endsWith(".bin") ? stream : stream?.pipeThrough(new DecompressionStream("gzip")));
}

export async function openSource() {
  await new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));
  const paths = new Map(Object.keys(carried).map((path) => [address(path), path]));
  /** @type {Record<string, string>} */
  const imports = {};
  for (const [url, path] of paths) {
    if (!/\.m?js$/.test(path)) continue;
    // A blob has no folder, so modules must name their neighbours in full.
    const source = (await unpack(path).text()).replace(
      /(from\s*|import\s*\(?)["'](\.\.?\/[\w./-]+)["']/g,
      (_, keyword, neighbour) => keyword + JSON.stringify(new URL(neighbour, url)),
    );
    imports[url] = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
  }
  const map = document.createElement("script");
  map.type = "importmap";
  map.textContent = JSON.stringify({ imports });
  document.head.append(map);

  const browserFetch = fetch.bind(window);
  window.fetch = async (url, options) => {
    const path = paths.get(String(url));
    return path ? unpack(path) : browserFetch(url, options);
  };
  return { fetch: window.fetch.bind(window), readNow };
}
