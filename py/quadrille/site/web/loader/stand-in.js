// What Pyodide and PyScript are lent while they start.

import { page } from "../page.js";

/**
 * Replaces a property, and returns the function that puts the original back.
 * @param {object} owner
 * @param {string} name
 * @param {unknown} value
 */
export function standIn(owner, name, value) {
  const original = Object.getOwnPropertyDescriptor(owner, name);
  Object.defineProperty(owner, name, { value, configurable: true, writable: true });
  return () =>
    original ? Object.defineProperty(owner, name, original) : Reflect.deleteProperty(owner, name);
}

/**
 * Pyodide takes only addresses, so for a moment `fetch` answers some from our own downloads.
 * @param {Record<string, () => Promise<unknown>>} answers
 */
export function answerFetches(answers) {
  const usual = window.fetch;
  /** @type {(url: RequestInfo, options?: RequestInit) => Promise<unknown>} */
  const answer = (url, options) => answers[String(url)]?.() ?? usual(url, options);
  return standIn(window, "fetch", answer);
}

// PyScript opens a database of packages, and hangs where storage is denied. The build has
// installed them, so it is given an empty one, as is `pyscript.fs` unless the game uses it.
export function lendEmptyDatabase() {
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
