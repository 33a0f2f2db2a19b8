// What start-up needs of the private workings of Pyodide or PyScript. Each patch gives its reason,
// and the test in tests/e2e that fails when an upgrade breaks it.
// runtime/in_pyodide/_quadrille_patches.py has the same job.

import { address, page } from "../page.js";
import { canSuspend } from "./requirements.js";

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
function interceptFetches(answers) {
  const original = window.fetch;
  /** @type {(url: RequestInfo, options?: RequestInit) => Promise<unknown>} */
  const answer = (url, options) => answers[String(url)]?.() ?? original(url, options);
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
  let showDevice = () => {};
  /** @type {(_: unknown, imports: WebAssembly.Imports) => Promise<unknown>} */
  async function instantiate(_, imports) {
    const instance = await WebAssembly.instantiate(await module, imports);
    if (canSuspend()) showDevice = hideDevice();
    return { module: await module, instance };
  }
  async function load() {
    const [{ loadPyodide }, { default: createPyodideModule }] = await scripts;
    const indexURL = address(page.urls.pyodide);
    const restorers = [
      interceptFetches({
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
      createPyodideModule: (/** @type {{ preRun: unknown[] }} */ settings) => {
        settings.preRun.push(() => showDevice());
        return createPyodideModule(settings);
      },
      env: { PYTHON_FROZEN_MODULES: "on", ...page.env },
    });
    for (const restore of restorers) restore();
    return pyodide;
  }
  // It would wait for ever on a file that failed, so the downloads are awaited too.
  return (await Promise.all([load(), module, library]))[0];
}

/**
 * On an iPhone or iPad, Pyodide calls C by way of JavaScript, since iOS 18 crashes on the wasm-gc
 * that it uses elsewhere. Python cannot be suspended across such a call (python/cpython issues 106219
 * and 130418). A browser that can suspend is far newer than that crash, so for the moment in which
 * Pyodide looks, it passes for another device. Gives the function that ends that.
 * Test: test_python_waits_wherever_it_can_and_old_ios_gets_no_wasm_gc
 */
function hideDevice() {
  const restorers = [replace(navigator, "userAgent", ""), replace(navigator, "platform", "")];
  return () => {
    for (const restore of restorers) restore();
  };
}

/**
 * A fatal error may be swallowed on its way out of Python, and Pyodide has no public hook for it.
 * Test: test_a_fatal_error_reaches_the_failure_screen_even_if_it_is_caught
 * @type {(pyodide: any, report: (error: Error) => void) => void}
 */
export function onFatalError(pyodide, report) {
  pyodide._api.on_fatal = report;
}

/**
 * `loadPackage` too takes only addresses, needs the modules that the start has deferred, only prints
 * its errors, and leaves .pth files unread.
 * Test: test_packages_and_stock_pages_work_offline_and_from_disk
 * @param {any} pyodide
 * @param {ArrayBuffer[]} wheels In the order of `page.wheels`.
 */
export async function installWheels(pyodide, wheels) {
  if (!wheels.length) return;
  const urls = page.wheels.map((path) => address(path.replace(/\.bin$/, "")));
  const restore = interceptFetches(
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
 * A file in Python's file system whose content is downloaded when it is first needed. Emscripten's
 * own `createLazyFile` works only in a worker.
 * Test: test_files_shared_code_attributes_and_async_handlers
 * @param {any} pyodide
 * @param {string} path
 * @param {number} size
 * @param {() => Uint8Array} read
 */
export function addLazyFile({ FS, PATH, ERRNO_CODES }, path, size, read) {
  FS.mkdirTree(PATH.dirname(path));
  const node = Object.assign(FS.create(path), { usedBytes: size });
  /** @param {Uint8Array} value */
  const set = (value) => Object.defineProperty(node, "contents", { value, writable: true }).contents;
  function get() {
    try {
      return set(read());
    } catch {
      throw new FS.ErrnoError(ERRNO_CODES.ENETUNREACH);
    }
  }
  Object.defineProperty(node, "contents", { get, set, configurable: true });
}

/** @typedef {{ onStart?: () => void, onError?: (error: unknown) => void, config?: object }} ScriptOptions */

/**
 * Gives the function that lets PyScript run the page's scripts, in a Pyodide that is running already.
 * After a hand-over the game calls it again, with options of its own.
 * @param {Promise<any>} core
 * @param {Promise<any>} interpreter The module interpreter.js, where PyScript waits until then.
 * @returns {Promise<(pyodide: unknown, options?: ScriptOptions) => void>}
 */
export async function preparePyScript(core, interpreter) {
  /** @type {ScriptOptions} */
  const options = {};
  const restoreDatabases = stubDatabases();
  const hooked = core.then(({ hooks }) => {
    // This hook would need `eval`, and there are no workers.
    // Test: test_the_policy_stops_injected_scripts
    hooks.worker.onBeforeRunAsync.clear();
    hooks.main.onReady.add(restoreDatabases);
    hooks.main.onReady.add((/** @type {any} */ script) => prepareScript(script, options));
  });
  const [{ provide }] = await Promise.all([interpreter, hooked]);
  return (pyodide, newOptions) => {
    Object.assign(options, newOptions);
    provide(pyodide);
  };
}

const patchedOutputs = new WeakSet(); // a page's scripts may share one

/**
 * `pyscript.config` is to show what the author wrote, not the addresses that the build published.
 * PyScript only prints a script's error, so its output is passed on too.
 * Test: test_no_error_is_silent_and_none_is_blamed_on_the_connection
 * @param {{ config: object, io: { stderr(error: unknown): void } }} script
 * @param {ScriptOptions} options
 */
function prepareScript({ config, io }, options) {
  Object.assign(config, options.config);
  options.onStart?.();
  if (patchedOutputs.has(io)) return;
  patchedOutputs.add(io);
  const print = io.stderr;
  io.stderr = (error) => {
    print(error);
    options.onError?.(error);
  };
}

/**
 * PyScript opens two databases as it loads, and fails where storage is denied. The one of packages
 * is of no use, as the build has chosen them. The one for `pyscript.fs` is real wherever it opens.
 * Test: test_with_site_data_blocked_in_the_browsers_settings_every_game_plays
 */
function stubDatabases() {
  /** @typedef {{ onsuccess?: (event: object) => void, onupgradeneeded?: (event: object) => void }} Request */
  /** @type {(result?: unknown, request?: Request) => Request} */
  const succeed = (result, request = {}) => {
    queueMicrotask(() => request.onsuccess?.({ target: { result } }));
    return request;
  };
  const store = { getAllKeys: () => succeed([]), clear: () => succeed() };
  const emptyDatabase = { transaction: () => ({ objectStore: () => store }), close() {} };
  const { open } = IDBFactory.prototype;

  /** @type {(this: IDBFactory, ...values: [string, number?]) => unknown} */
  function openOrStub(...values) {
    const [name] = values;
    if (name.endsWith("@quadrille")) return succeed(emptyDatabase);
    if (!name.endsWith("@pyscript.fs")) return open.apply(this, values);
    /** @type {Request} */
    const request = {};
    new Promise((resolve, onerror) => {
      const real = Object.assign(open.apply(this, values), { onerror });
      real.onupgradeneeded = (event) => request.onupgradeneeded?.(event);
      real.onsuccess = () => resolve(real.result);
    })
      .catch(() => emptyDatabase)
      .then((database) => succeed(database, request));
    return request;
  }
  return replace(IDBFactory.prototype, "open", openOrStub);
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
