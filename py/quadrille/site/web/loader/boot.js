// Starts Pyodide while PyScript is still loading, then lets PyScript run the game in it.

import { address, page } from "../page.js";
import { download, unpackArchive, wasmPath } from "./downloads.js";
import { preloadMedia } from "./media.js";
import { fail, noteProgress, notePythonBegun, onError } from "./screens.js";

/**
 * Our own files are sound, so one that cannot be used did not arrive whole.
 * @param {Error} error
 * @returns {never}
 */
function blameDownload(error) {
  fail("failed", error);
  throw error;
}

/** @param {string} path */
async function importFile(path) {
  const module = await import(address(path)).catch(blameDownload);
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
  /** @param {string} path */
  const archive = (path) => unpackArchive(download(fetchFile, path)).catch(blameDownload);
  const wasm = WebAssembly.compileStreaming(download(fetchFile, wasmPath)).catch(blameDownload);
  const library = archive(page.urls.library);
  const archives = Promise.all(page.urls.archives.map(archive));
  const wheels = new Map(page.urls.wheels.map((path) => [address(path), download(fetchFile, path)]));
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
  const answer = (url, options) =>
    answers[String(url)]?.() ?? wheels.get(String(url)) ?? usualFetch(url, options);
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
    /** @param {any} files */
    async fsInit(files) {
      files.mkdirTree("/lib/archives"); // see sitecustomize.py
      for (const [number, data] of (await archives).entries())
        files.writeFile(`/lib/archives/${number}`, data);
    },
  });
  // Pyodide would wait for ever on a file that failed, so the downloads are awaited too.
  const [started] = await Promise.all([pyodide, wasm, library, archives]);
  if (wheels.size) {
    started.runPython("__import__('sitecustomize').end_start_up()");
    await started.loadPackage([...wheels.keys()], { messageCallback() {} });
  }
  for (const restore of restorers) restore();
  return pyodide;
}

// PyScript opens a database of packages, and hangs where storage is denied. The build has
// installed them, so it is given an empty one, as is `pyscript.fs` unless the game uses it.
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
  const { open } = IDBFactory.prototype;
  /** @type {(this: IDBFactory, ...values: [string, number?]) => unknown} */
  function openOrLend(...values) {
    const [name] = values;
    const isUnused = /@quadrille$/.test(name) || (/@pyscript\.fs$/.test(name) && !page.hasFs);
    return isUnused ? request(database) : open.apply(this, values);
  }
  return standIn(IDBFactory.prototype, "open", openOrLend);
}

async function startPyScript() {
  const giveDatabaseBack = lendEmptyDatabase();
  const { hooks } = await importFile(page.urls.pyscript);
  hooks.worker.onBeforeRunAsync.clear(); // it would need `eval`, and there are no workers
  const hooked = new Set();
  hooks.main.onReady.add((/** @type {{ io: { stderr(message: unknown): void } }} */ { io }) => {
    if (hooked.has(io)) return; // a page may have several scripts
    hooked.add(io);
    giveDatabaseBack();
    notePythonBegun();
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
  const media = preloadMedia(fetchFile).catch(blameDownload);
  const pyodide = Promise.all([startPyodide(fetchFile), media]).then(([started]) => started);
  const handOver = importFile(page.urls.interpreter).then(({ provide }) => provide(pyodide));
  await Promise.all([pyodide, handOver, startPyScript()]);
}
