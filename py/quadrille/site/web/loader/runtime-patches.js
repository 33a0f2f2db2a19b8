// All our JavaScript that leans on the private workings of Pyodide or PyScript. Each patch gives its
// reason, and the test in tests/e2e that fails when an upgrade breaks it.
// runtime/in_pyodide/_quadrille_patches.py is its twin.

import { address, page } from "../page.js";

/**
 * Replaces a property, and returns the function that puts the original back.
 * @param {object} owner
 * @param {string} name
 * @param {unknown} value
 */
function replace(owner, name, value) {
  const original = Object.getOwnPropertyDescriptor(owner, name);
  Object.defineProperty(owner, name, { value, configurable: true, writable: true });
  return () =>
    original ? Object.defineProperty(owner, name, original) : Reflect.deleteProperty(owner, name);
}

/** @param {Record<string, () => Promise<unknown>>} answers By address. */
function answerFetches(answers) {
  const usual = window.fetch;
  /** @type {(url: RequestInfo, options?: RequestInit) => Promise<unknown>} */
  const answer = (url, options) => answers[String(url)]?.() ?? usual(url, options);
  return replace(window, "fetch", answer);
}

/**
 * Pyodide takes only addresses, so for a moment `fetch` and `instantiateStreaming` answer it from
 * our own downloads.
 * Test: test_the_list_above_is_every_file_that_a_start_needs
 * @param {Promise<any[]>} scripts
 * @param {Promise<WebAssembly.Module>} module
 * @param {string} stdLibURL
 * @param {Promise<ArrayBuffer>} library
 */
export async function loadPyodideFrom(scripts, module, stdLibURL, library) {
  /** @type {(_: unknown, imports: WebAssembly.Imports) => Promise<unknown>} */
  const instantiate = async (_, imports) => ({
    module: await module,
    instance: await WebAssembly.instantiate(await module, imports),
  });
  async function load() {
    const [{ loadPyodide }, { default: createPyodideModule }] = await scripts;
    const indexURL = address(page.urls.pyodide);
    const restorers = [
      answerFetches({
        [`${indexURL}pyodide.asm.wasm`]: () => module,
        [stdLibURL]: () =>
          library.then(
            (zip) => new Response(zip),
            () => new Promise(() => {}),
          ),
      }),
      replace(WebAssembly, "instantiateStreaming", instantiate),
    ];
    const pyodide = await loadPyodide({
      indexURL,
      stdLibURL,
      lockFileContents: page.lock,
      packageBaseUrl: address(""),
      createPyodideModule,
      env: { PYTHON_FROZEN_MODULES: "on", ...page.env },
    });
    for (const restore of restorers) restore();
    return pyodide;
  }
  // It would wait for ever on a file that failed, so the downloads are awaited too.
  return (await Promise.all([load(), module, library]))[0];
}

/**
 * `loadPackage` too takes only addresses, needs the modules that the start has put off, only prints
 * its errors, and leaves .pth files unread.
 * Test: test_packages_and_stock_pages_work_offline_and_from_disk
 * @param {any} pyodide
 * @param {ArrayBuffer[]} wheels In the order of `page.wheels`.
 */
export async function installWheels(pyodide, wheels) {
  if (!wheels.length) return;
  const urls = page.wheels.map((path) => address(path.replace(/\.bin$/, "")));
  const restore = answerFetches(
    Object.fromEntries(urls.map((url, number) => [url, async () => new Response(wheels[number])])),
  );
  pyodide.runPython("__import__('_quadrille_patches').end_start_up()");
  /** @type {string[]} */
  const errors = [];
  const errorCallback = (/** @type {string} */ line) => errors.push(line);
  await pyodide.loadPackage(Object.keys(page.lock.packages), { messageCallback() {}, errorCallback });
  restore();
  if (errors.length) throw new Error(errors.join("\n"));
  pyodide.runPython("(lambda site: site.addsitedir(site.getsitepackages()[0]))(__import__('site'))");
}

/**
 * Gives the function that lets PyScript run the page's scripts, in a Pyodide that is running already.
 * @param {Promise<any>} core
 * @param {Promise<any>} interpreter The module interpreter.js, where PyScript waits until then.
 */
export async function preparePyScript(core, interpreter) {
  const giveDatabaseBack = lendEmptyDatabase();
  const hooked = core.then(({ hooks }) => {
    // This hook would need `eval`, and there are no workers.
    // Test: test_the_policy_stops_injected_scripts
    hooks.worker.onBeforeRunAsync.clear();
    hooks.main.onReady.add(giveDatabaseBack);
    hooks.main.onReady.add(reportErrors);
  });
  const [{ provide }] = await Promise.all([interpreter, hooked]);
  return /** @type {(pyodide: unknown) => void} */ (provide);
}

const reporting = new WeakSet(); // a page may have several scripts

/**
 * PyScript only prints a script's error, so its output is made to raise an event too.
 * Test: test_no_mistake_is_silent_and_none_is_blamed_on_the_connection
 * @param {{ io: { stderr(message: unknown): void } }} wrap
 */
function reportErrors({ io }) {
  dispatchEvent(new Event("script-begins"));
  if (reporting.has(io)) return;
  reporting.add(io);
  const log = io.stderr;
  io.stderr = (detail) => {
    log(detail);
    dispatchEvent(new CustomEvent("script-error", { detail }));
  };
}

/**
 * PyScript opens a database of packages, and hangs where storage is denied. The build has installed
 * them, so it is given an empty one, as is `pyscript.fs` unless the game uses it.
 * Test: test_with_site_data_blocked_in_the_browsers_settings_every_game_plays
 */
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
  return replace(IDBFactory.prototype, "open", openOrLend);
}

/**
 * Gives PyScript a script to start for, on a page that has none. It runs later ones in the same
 * interpreter, and loads each plugin unless the configurations for both of its interpreters refuse it.
 * Test: test_a_game_is_just_as_after_an_ordinary_navigation
 * @param {string} text
 */
export function addScript(text) {
  const script = Object.assign(document.createElement("script"), { type: "py", text });
  script.setAttribute(
    "config",
    JSON.stringify({ ...page.config, interpreter: address(page.urls.interpreter) }),
  );
  script.setAttribute("async", "false");
  const plugins = document.createElement("mpy-config");
  plugins.textContent = JSON.stringify(page.config);
  const holder = Object.assign(document.createElement("div"), { hidden: true });
  holder.append(script, plugins);
  document.body.append(holder);
}
