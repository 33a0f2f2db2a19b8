// Starts Pyodide while PyScript is still loading, then lets PyScript run the game in it.

import { address, page } from "../page.js";
import { download, unpackArchive, wasmPath } from "./downloads.js";
import { noteProgress, onError } from "./screens.js";

/** @param {string} path */
async function importFile(path) {
  const module = await import(address(path));
  noteProgress();
  return module;
}

/**
 * Replaces a property, and returns the function that puts the original back.
 * @param {object} owner
 * @param {string} name
 * @param {unknown} value
 */
function standIn(owner, name, value) {
  const original = Object.getOwnPropertyDescriptor(owner, name);
  Object.defineProperty(owner, name, { value, configurable: true, writable: true });
  return () =>
    original ? Object.defineProperty(owner, name, original) : Reflect.deleteProperty(owner, name);
}

/** @param {typeof fetch} fetchFile */
async function startPyodide(fetchFile) {
  const wasm = WebAssembly.compileStreaming(download(fetchFile, wasmPath));
  const library = unpackArchive(download(fetchFile, page.urls.library));
  const game = unpackArchive(download(fetchFile, page.urls.game));
  const [{ loadPyodide }] = await Promise.all(
    ["pyodide.mjs", "pyodide.asm.mjs"].map((name) => importFile(page.urls.pyodide + name)),
  );

  // Pyodide takes only addresses, so while it starts, what it asks for is answered from above.
  const usualFetch = window.fetch;
  /** @type {Record<string, () => Promise<unknown>>} */
  const answers = {
    [address(wasmPath)]: () => wasm,
    [address(page.urls.library)]: async () => new Response(await library),
  };
  /** @type {(url: RequestInfo, options?: RequestInit) => Promise<unknown>} */
  const answer = (url, options) => answers[String(url)]?.() ?? usualFetch(url, options);
  /** @type {(module: typeof wasm, imports: WebAssembly.Imports) => Promise<unknown>} */
  const instantiate = async (module, imports) => ({
    module: await module,
    instance: await WebAssembly.instantiate(await module, imports),
  });
  const restorers = [
    standIn(window, "fetch", answer),
    standIn(WebAssembly, "instantiateStreaming", instantiate),
  ];
  const pyodide = loadPyodide({
    indexURL: address(page.urls.pyodide),
    stdLibURL: address(page.urls.library),
    lockFileContents: page.lock,
    env: { PYTHON_FROZEN_MODULES: "on" },
    /** @param {{ writeFile(path: string, data: Uint8Array): void }} files */
    fsInit: async (files) => files.writeFile("/lib/game.zip", await game), // see sitecustomize.py
  });
  // Pyodide would wait for ever on a file that failed, so the downloads are awaited too.
  await Promise.all([pyodide, wasm, library, game]);
  for (const restore of restorers) restore();
  return pyodide;
}

// PyScript opens a database of packages, and hangs where storage is denied. The site has no
// packages, so it is given an empty one.
function lendEmptyDatabase() {
  /** @param {unknown} [result] */
  const request = (result) => {
    /** @type {{ result: unknown, onsuccess?: (event: object) => void }} */
    const target = { result };
    queueMicrotask(() => target.onsuccess?.({ target }));
    return target;
  };
  const store = { getAllKeys: () => request([]), clear: () => request() };
  const database = { transaction: () => ({ objectStore: () => store }), close() {} };
  return standIn(window, "indexedDB", { open: () => request(database) });
}

async function startPyScript() {
  const giveDatabaseBack = lendEmptyDatabase();
  const { hooks } = await importFile(page.urls.pyscript);
  hooks.worker.onBeforeRunAsync.clear(); // it would need `eval`, and there are no workers
  hooks.main.onReady.add((/** @type {{ io: { stderr(message: unknown): void } }} */ { io }) => {
    giveDatabaseBack();
    const log = io.stderr;
    io.stderr = (message) => {
      log(message);
      onError(message);
    };
  });
}

/** @param {() => Promise<typeof fetch>} openSource */
export async function boot(openSource) {
  const fetchFile = await openSource();
  const pyodide = startPyodide(fetchFile);
  const handOver = importFile(page.urls.interpreter).then(({ provide }) => provide(pyodide));
  await Promise.all([pyodide, handOver, startPyScript()]);
}
