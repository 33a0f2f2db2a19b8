// Asks the service worker to cache the site.

import { hasWorker } from "./connection.js";
import { address, page } from "./page.js";

export const isSavingData = () => Reflect.get(navigator, "connection")?.saveData === true;

export const whenIdle = () =>
  new Promise((resolve) =>
    "requestIdleCallback" in window
      ? requestIdleCallback(resolve, { timeout: 3000 })
      : setTimeout(resolve, 500),
  );

/**
 * Resolves to the games that are cached. Where workers or caches are denied, it never does.
 * @param {string[]} slugs The games to cache, beside this page, the hub and those that it precaches.
 * @param {() => void} onStarted Called once the worker is fetching the runtime, or will not.
 * @returns {Promise<string[]>}
 */
export function cacheOffline(slugs, onStarted = () => {}) {
  const here = page.slug ? `games/${page.slug}/` : "";
  const request = {
    pages: [...new Set([here, "", ...slugs.map((slug) => `games/${slug}/`)])],
    slugs: page.slugs,
    inUse: Object.keys(page.sizes),
    precache: !isSavingData(),
    runtime: slugs.length || (!isSavingData() && page.precached?.length) ? page.runtime : undefined,
  };
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = ({ data }) => (Array.isArray(data) ? resolve(data) : onStarted());
    activeWorker()
      .then((worker) => worker.postMessage(request, [port2]))
      .catch(onStarted);
  });
}

/**
 * Runs `task` now, and again when the connection comes back or a newer worker takes over.
 * @param {() => void} task
 * @param {AbortSignal} [signal]
 */
export function runAndRetry(task, signal) {
  task();
  addEventListener("online", task, { signal });
  if (hasWorker()) navigator.serviceWorker.addEventListener("controllerchange", task, { signal });
}

/**
 * `serviceWorker.ready` would do, but it can answer with another site's worker on this origin.
 * @returns {Promise<ServiceWorker>}
 */
async function activeWorker() {
  const { active, installing, waiting } = await navigator.serviceWorker.register(address("sw.js"));
  const worker = installing ?? waiting;
  return (
    active ??
    new Promise((resolve) =>
      worker?.addEventListener("statechange", () => worker.state === "activated" && resolve(worker)),
    )
  );
}
