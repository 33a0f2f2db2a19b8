// Starts Pyodide while PyScript is still loading. It knows no game, so the hub can use it too.

import { whenIdle } from "../offline.js";
import { address, page } from "../page.js";
import { answerFetches, lendEmptyDatabase, standIn } from "./stand-in.js";
import { keepUnpacked, Unpacker } from "./unpacking.js";

/** @typedef {import("./downloads.js").Downloads} Downloads */

export const bigFiles = () => ({
  wasm: `${page.urls.pyodide}wasm.xz.bin`,
  wasmEnd: `${page.urls.pyodide}wasm-end.xz.bin`,
  first: `${page.urls.library}first.xz.bin`,
  later: `${page.urls.library}later.xz.bin`,
});

/**
 * @param {any} pyodide
 * @param {ArrayBuffer} zip Its modules become importable. See sitecustomize.py.
 */
export function addArchive(pyodide, zip) {
  const helper = pyodide.pyimport("sitecustomize");
  helper.add_archive(zip);
  helper.destroy();
}

export class Python {
  /** @type {Promise<unknown>} PyScript runs no script until this is done. */
  prepared = Promise.resolve();
  onScript = () => {};
  /** @type {(message: unknown) => void} */
  onError = () => {};

  /** @param {Downloads} downloads */
  constructor(downloads) {
    this.downloads = downloads;
    let onArrived = () => {};
    /** @type {Promise<void>} What Python does not need to start waits for this, and comes meanwhile. */
    this.lineIsFree = new Promise((resolve) => {
      onArrived = resolve;
    });
    const later = this.lineIsFree.then(() => downloads.bytes(bigFiles().later));
    this.pyodide = Promise.all([startPyodide(downloads, onArrived), later]).then(([pyodide, zip]) => {
      addArchive(pyodide, zip);
      return pyodide;
    });
    this.started = Promise.all([this.pyodide, this.startPyScript()]);
    this.started
      .then(whenIdle)
      .then(() => keepUnpacked(downloads.toKeep))
      .catch(() => {}); // storage may be denied
  }

  async startPyScript() {
    const giveDatabaseBack = lendEmptyDatabase();
    const { interpreter, pyscript } = page.urls;
    const connect = this.downloads.module(interpreter).then(async ({ provide }) => {
      const pyodide = await this.pyodide;
      await this.prepared;
      provide(pyodide);
    });
    const hook = this.downloads.module(pyscript).then(({ hooks }) => {
      hooks.worker.onBeforeRunAsync.clear(); // it would need `eval`, and there are no workers
      const hooked = new Set();
      hooks.main.onReady.add(async (/** @type {{ io: { stderr(message: unknown): void } }} */ { io }) => {
        await this.prepared.catch(() => new Promise(() => {})); // the failure screen is up
        this.onScript();
        if (hooked.has(io)) return; // a page may have several scripts
        hooked.add(io);
        giveDatabaseBack();
        const log = io.stderr;
        io.stderr = (message) => {
          log(message);
          this.onError(message);
        };
      });
    });
    await Promise.all([connect, hook]);
  }
}

/**
 * @param {Downloads} downloads
 * @param {() => void} onArrived
 */
async function startPyodide(downloads, onArrived) {
  const { first } = bigFiles();
  const library = downloads.bytes(first); // unpacked first, as it arrives first
  const module = compile(downloads, onArrived);
  const scripts = ["pyodide.js", "pyodide.asm.js"].map((name) => downloads.module(page.urls.pyodide + name));

  async function load() {
    const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all(scripts);
    const restorers = [
      answerFetches({
        [address(`${page.urls.pyodide}pyodide.asm.wasm`)]: () => module,
        [address(first)]: async () => new Response(await library),
      }),
      standIn(WebAssembly, "instantiateStreaming", instantiate),
    ];
    const pyodide = await loadPyodide({
      indexURL: address(page.urls.pyodide),
      stdLibURL: address(first),
      lockFileContents: page.lock,
      createPyodideModule,
      env: { PYTHON_FROZEN_MODULES: "on" },
    });
    for (const restore of restorers) restore();
    return pyodide;
  }

  // Pyodide would wait for ever on a file that failed, so the downloads are awaited too.
  const [pyodide] = await Promise.all([load(), module, library]);
  return pyodide;
}

/**
 * The WebAssembly comes in two parts, so that two cores can unpack it.
 * @param {Downloads} downloads
 * @param {() => void} onArrived
 */
async function compile(downloads, onArrived) {
  const { wasm, wasmEnd } = bigFiles();
  // Firefox may have one thread to compile on. Waiting there would hold up the other unpacker.
  const [start, end] = await Promise.all([
    downloads.unpacked(wasm, new Unpacker(), onArrived),
    downloads.bytes(wasmEnd),
  ]);
  const joined = new TransformStream({ flush: (rest) => rest.enqueue(new Uint8Array(end)) });
  const headers = { "Content-Type": "application/wasm" };
  const whole = new Response(start.body?.pipeThrough(joined), { headers });
  return WebAssembly.compileStreaming(whole).catch((error) => downloads.blame(wasm, error));
}

/** @type {(module: Promise<WebAssembly.Module>, imports: WebAssembly.Imports) => Promise<unknown>} */
const instantiate = async (module, imports) => ({
  module: await module,
  instance: await WebAssembly.instantiate(await module, imports),
});
