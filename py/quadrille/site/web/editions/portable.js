// The file:// edition. Its files are embedded in classic scripts, because it may neither fetch nor import.

import { bytesIn } from "../files/download.js";
import { address, savesFolder } from "../page.js";
import { framedStore } from "../saves/framed-store.js";
import { storeAt } from "../saves/store.js";

export { offerSharedSaves as beforeLoad } from "../saves/shared-saves.js";

// Where all files share one storage, their origin is "file://". WebKit gives a frame none of it.
export const openStore = () => (location.origin === "null" ? framedStore() : storeAt(savesFolder));
export const isOpenedFromDisk = false;

/** @type {Record<string, string>} In base64, by path. */
const embedded = {};

const scriptsHaveRun = new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));

/** The scripts that bundle/embedding.py makes are deferred, so they find this. */
export function init() {
  Reflect.set(document, "embeddedFiles", embedded);
}

export function initHub() {}
export function afterLoad() {}

/** @param {string} path */
const readSync = (path) => bytesIn(atob(embedded[path]));

/** @param {string} path */
function unpack(path) {
  const stream = new Response(readSync(path)).body;
  // What is named .bin is packed already.
  return new Response(path.endsWith(".bin") ? stream : stream?.pipeThrough(new DecompressionStream("gzip")));
}

export async function openSource() {
  await scriptsHaveRun;
  const paths = new Map(Object.keys(embedded).map((path) => [address(path), path]));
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
  return { fetch: window.fetch.bind(window), readSync };
}
