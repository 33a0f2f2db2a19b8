// Starts Pyodide while PyScript is still loading. It knows no game, so the hub can use it too.

import { concatenate } from "../files/download.js";
import { makeUnpacker } from "../files/unpacker.js";
import { address, page } from "../page.js";
import { bytesOf, createDownloads, moduleOf, registerFiles, unpacked, whenReceived } from "./downloads.js";
import { loadPyodideFrom, preparePyScript } from "./runtime-patches.js";

/**
 * @typedef {object} Python
 * @property {import("./downloads.js").Downloads} downloads
 * @property {Promise<void>} wasmDownloaded Other downloads wait for this, so as not to slow it.
 * @property {Promise<any>} pyodide
 * @property {ReturnType<typeof preparePyScript>} pyscript
 */

export const runtimeFiles = () => ({
  wasm: `${page.urls.pyodide}wasm.xz.bin`,
  wasmEnd: `${page.urls.pyodide}wasm-end.xz.bin`,
  first: `${page.urls.library}first.xz.bin`,
  later: `${page.urls.library}later.xz.bin`,
});

/**
 * @param {import("./downloads.js").Source} source
 * @param {import("../files/download.js").FileList} files
 * @returns {Python}
 */
export function startPython(source, files) {
  const downloads = createDownloads(source);
  registerFiles(downloads, files);
  const { wasm, first, later } = runtimeFiles();
  const wasmDownloaded = whenReceived(downloads, wasm);
  const library = bytesOf(downloads, first); // unpacked first, as it arrives first
  const compiled = compileWasm(downloads);
  const scripts = ["pyodide.js", "pyodide.asm.js"].map((name) =>
    moduleOf(downloads, page.urls.pyodide + name),
  );
  const pyodide = Promise.all([
    loadPyodideFrom(Promise.all(scripts), compiled, address(first), library),
    wasmDownloaded.then(() => bytesOf(downloads, later)),
  ]).then(([started, zip]) => addArchives(started, [zip]));
  const pyscript = preparePyScript(
    moduleOf(downloads, page.urls.pyscript),
    moduleOf(downloads, page.urls.interpreter),
  );
  return { downloads, wasmDownloaded, pyodide, pyscript };
}

/**
 * @param {any} pyodide
 * @param {ArrayBuffer[]} zips Their modules become importable. See sitecustomize.py.
 */
export function addArchives(pyodide, zips) {
  const sitecustomize = pyodide.pyimport("sitecustomize");
  for (const zip of zips) sitecustomize.add_archive(zip);
  sitecustomize.destroy();
  return pyodide;
}

/**
 * The WebAssembly comes in two parts, so that two cores can unpack it.
 * @param {import("./downloads.js").Downloads} downloads
 */
async function compileWasm(downloads) {
  const { wasm, wasmEnd } = runtimeFiles();
  const ending = bytesOf(downloads, wasmEnd);
  /** @param {Response} beginning */
  async function compileStream({ body }) {
    // Firefox may have one thread to compile on. Waiting there would hold up the other unpacker.
    const end = new Uint8Array(await ending);
    const whole = body?.pipeThrough(new TransformStream({ flush: (rest) => rest.enqueue(end) }));
    return WebAssembly.compileStreaming(
      new Response(whole, { headers: { "Content-Type": "application/wasm" } }),
    );
  }
  /** @param {Uint8Array} beginning */
  const compileBytes = async (beginning) =>
    WebAssembly.compile(concatenate([beginning, new Uint8Array(await ending)]));
  const compiling = unpacked(downloads, wasm, makeUnpacker(page.unpacker), compileStream, compileBytes);
  return (await Promise.all([compiling, ending]))[0];
}
