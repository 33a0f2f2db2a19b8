// Starts Pyodide while PyScript is still loading. It knows no game, so the hub can use it too.

import { joined } from "../files/get-file.js";
import { makeUnpacker } from "../files/unpacker.js";
import { address, page } from "../page.js";
import { bytesOf, moduleOf, unpacked } from "./downloads.js";
import { loadPyodideFrom, preparePyScript } from "./runtime-patches.js";

/**
 * @typedef {object} Source How an edition gets at the site's files.
 * @property {typeof fetch} fetch
 * @property {(path: string) => Uint8Array} readNow For Python, which cannot wait.
 * @property {boolean} [isStored] Whether the site has a service worker to serve them from storage.
 */
/**
 * @typedef {object} Start All that there is to know of a start. The hub hands its own on to a game.
 * @property {Source} source
 * @property {Record<string, number>} sizes By path, as the builder gave them.
 * @property {Record<string, string>} digests
 * @property {Record<string, number>} received Bytes so far, by path.
 * @property {Record<string, Promise<ArrayBuffer>>} contents What has been asked for, by path.
 * @property {[url: string, right: () => Response, cacheName: string][]} unstored Until there is time for that.
 * @property {ReturnType<typeof makeUnpacker>} unpacker For all but the biggest file.
 */
/**
 * @typedef {object} Python
 * @property {Start} start
 * @property {Promise<void>} lineIsFree What Python does not need to start waits for this.
 * @property {Promise<any>} pyodide
 * @property {ReturnType<typeof preparePyScript>} pyscript
 */

export const bigFiles = () => ({
  wasm: `${page.urls.pyodide}wasm.xz.bin`,
  wasmEnd: `${page.urls.pyodide}wasm-end.xz.bin`,
  first: `${page.urls.library}first.xz.bin`,
  later: `${page.urls.library}later.xz.bin`,
});

/**
 * @param {Source} source
 * @param {Pick<Start, "sizes" | "digests">} files
 * @returns {Python}
 */
export function startPython(source, { sizes, digests }) {
  /** @type {Start} */
  const start = {
    source,
    sizes: { ...sizes },
    digests: { ...digests },
    received: {},
    contents: {},
    unstored: [],
    unpacker: makeUnpacker(page.unpacker),
  };
  const { wasm, first, later } = bigFiles();
  const lineIsFree = whenReceived(start, wasm);
  const library = bytesOf(start, first); // unpacked first, as it arrives first
  const compiled = compile(start, makeUnpacker(page.unpacker));
  const scripts = ["pyodide.js", "pyodide.asm.js"].map((name) => moduleOf(start, page.urls.pyodide + name));
  const pyodide = Promise.all([
    loadPyodideFrom(Promise.all(scripts), compiled, address(first), library),
    lineIsFree.then(() => bytesOf(start, later)),
  ]).then(([started, zip]) => addArchives(started, [zip]));
  const pyscript = preparePyScript(
    moduleOf(start, page.urls.pyscript),
    moduleOf(start, page.urls.interpreter),
  );
  return { start, lineIsFree, pyodide, pyscript };
}

/**
 * @param {any} pyodide
 * @param {ArrayBuffer[]} zips Their modules become importable. See sitecustomize.py.
 */
export function addArchives(pyodide, zips) {
  const helper = pyodide.pyimport("sitecustomize");
  for (const zip of zips) helper.add_archive(zip);
  helper.destroy();
  return pyodide;
}

/** @type {(pyodide: any, read: () => Uint8Array) => void} */
export const offerSpareLibrary = (pyodide, read) => pyodide.pyimport("sitecustomize").offer_spare(read);

/** @type {(start: Start, path: string) => Promise<void>} A carried file has no size, and needs no line. */
const whenReceived = ({ received, sizes }, path) =>
  new Promise((resolve) =>
    addEventListener("download-progress", () => received[path] >= (sizes[path] ?? 0) && resolve()),
  );

/**
 * The WebAssembly comes in two parts, so that two cores can unpack it.
 * @param {Start} start
 * @param {Start["unpacker"]} unpacker
 */
async function compile(start, unpacker) {
  const { wasm, wasmEnd } = bigFiles();
  const ending = bytesOf(start, wasmEnd);
  /** @param {Response} beginning */
  async function asItArrives({ body }) {
    // Firefox may have one thread to compile on. Waiting there would hold up the other unpacker.
    const end = new Uint8Array(await ending);
    const whole = body?.pipeThrough(new TransformStream({ flush: (rest) => rest.enqueue(end) }));
    return WebAssembly.compileStreaming(
      new Response(whole, { headers: { "Content-Type": "application/wasm" } }),
    );
  }
  const compiling = unpacked(start, wasm, unpacker, asItArrives, async (beginning) =>
    WebAssembly.compile(joined([beginning, new Uint8Array(await ending)])),
  );
  return (await Promise.all([compiling, ending]))[0];
}
