// The published site. Once a page is idle, it has the site cached for offline play, and the hub
// starts Python.

import { restoreScrollAndFocus, startPythonEarly } from "../hub/hand-over.js";
import { watchLinks } from "../hub/links.js";
import { showOfflineStatus } from "../hub/offline-status.js";
import { loadOnTraversal } from "../hub/shared-python.js";
import { cacheOffline, isSavingData, runAndRetry, whenIdle } from "../offline.js";
import { page, reveal } from "../page.js";
import { isOpenedFromDisk, openSource as openHosted } from "./hosted.js";

export * from "./hosted.js";

const WORKER_TIMEOUT_MS = 2000;

export const openSource = async () => ({ ...(await openHosted()), isCached: true });

export function init() {}

export function afterLoad() {
  runAndRetry(async () => {
    if ((await cacheOffline([])).includes(page.slug ?? "")) reveal("offline");
  });
}

/** @param {AbortController} hub */
export async function initHub(hub) {
  if (isOpenedFromDisk) return;
  const { signal } = hub;
  loadOnTraversal(signal);
  watchLinks(hub);
  restoreScrollAndFocus(signal);
  await new Promise((resolve) => addEventListener("load", resolve));
  await whenIdle();

  let requested = /** @type {string[]} */ ([]);
  let onStarted = () => {};
  async function cache() {
    const cached = await cacheOffline(requested, onStarted);
    if (!signal.aborted) showOfflineStatus(cached, isSavingData(), cacheAll);
  }
  function cacheAll() {
    requested = page.slugs;
    cache();
  }
  // Python waits for the worker to begin, so that the two share each download.
  await new Promise((resolve) => {
    onStarted = () => resolve(null);
    setTimeout(resolve, WORKER_TIMEOUT_MS);
    runAndRetry(cache, signal);
  });
  if (!isSavingData()) startPythonEarly(await openSource());
}
