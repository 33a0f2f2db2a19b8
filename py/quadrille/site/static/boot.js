// Starts Pyodide while PyScript is still loading, then lets PyScript run the game in it.

async function importFile(path) {
  const module = await import(address(path));
  noteProgress();
  return module;
}

async function startPyodide(fetchFile) {
  const wasm = download(fetchFile, wasmPath);
  const library = unpackArchive(download(fetchFile, page.urls.library));
  const game = unpackArchive(download(fetchFile, page.urls.game));
  const [{ loadPyodide }] = await Promise.all(
    ["pyodide.mjs", "pyodide.asm.mjs"].map((name) => importFile(page.urls.pyodide + name)),
  );

  // Pyodide takes only addresses, so its two requests are answered with the downloads above.
  const usualFetch = window.fetch;
  const answers = new Map([
    [address(wasmPath), () => wasm],
    [address(page.urls.library), async () => new Response(await library)],
  ]);
  window.fetch = (url, options) => answers.get(String(url))?.() ?? usualFetch(url, options);
  try {
    return await loadPyodide({
      indexURL: address(page.urls.pyodide),
      stdLibURL: address(page.urls.library),
      lockFileContents: page.lock,
      env: { PYTHON_FROZEN_MODULES: "on" },
      fsInit: async (files) => files.writeFile("/lib/game.zip", await game), // see sitecustomize.py
    });
  } finally {
    window.fetch = usualFetch;
  }
}

// PyScript opens a database for packages, and hangs if it may not. The games have no packages,
// so where storage is denied it gets one that is always empty.
async function ensureDatabase() {
  try {
    await new Promise((onsuccess, onerror) =>
      Object.assign(indexedDB.deleteDatabase("quadrille-probe"), { onsuccess, onerror }),
    );
  } catch {
    const request = (result) => {
      const target = { result };
      queueMicrotask(() => target.onsuccess({ target }));
      return target;
    };
    const store = { getAllKeys: () => request([]), clear: () => request() };
    const database = { transaction: () => ({ objectStore: () => store }), close() {} };
    Object.defineProperty(window, "indexedDB", { value: { open: () => request(database) } });
  }
}

async function startPyScript() {
  await ensureDatabase();
  const { hooks } = await importFile(page.urls.pyscript);
  hooks.worker.onBeforeRunAsync.clear(); // it would need `eval`, and there are no workers
  hooks.main.onReady.add(({ io }) => {
    const log = io.stderr;
    io.stderr = (message) => {
      log(message);
      onError(message);
    };
  });
}

async function boot() {
  const fetchFile = await openSource();
  const pyodide = startPyodide(fetchFile);
  const handOver = importFile(page.urls.interpreter).then(({ provide }) => provide(pyodide));
  await Promise.all([pyodide, handOver, startPyScript()]);
}

if (misplaced) fail("from_disk");
else if (!window.WebAssembly || !window.DecompressionStream) fail("no_wasm");
else boot().catch((error) => fail("failed", error));
