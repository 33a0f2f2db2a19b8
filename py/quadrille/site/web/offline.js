// Asks the service worker to keep the site.

import { hasWorker } from "./connection.js";
import { address, page } from "./page.js";

export const isFrugal = () => Reflect.get(navigator, "connection")?.saveData === true;

export const whenIdle = () =>
  new Promise((resolve) =>
    "requestIdleCallback" in window
      ? requestIdleCallback(resolve, { timeout: 3000 })
      : setTimeout(resolve, 500),
  );

/**
 * Resolves to the games that are kept. Where workers or caches are denied, it never does.
 * @param {string[]} slugs The games to keep, beside this page and the hub.
 * @param {() => void} onBegun Called once the worker is fetching the runtime, or will not.
 * @returns {Promise<string[]>}
 */
export function keepOffline(slugs, onBegun = () => {}) {
  const here = page.slug ? `games/${page.slug}/` : "";
  const request = {
    pages: [...new Set([here, "", ...slugs.map((slug) => `games/${slug}/`)])],
    slugs: page.slugs,
    inUse: Object.keys(page.sizes),
    runtime: slugs.length ? page.runtime : undefined,
    files: [], // an earlier release's worker may be the one to hear this, and expects it
  };
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = ({ data }) => (Array.isArray(data) ? resolve(data) : onBegun());
    activeWorker()
      .then((worker) => worker.postMessage(request, [port2]))
      .catch(onBegun);
  });
}

/**
 * Runs `keep` now, and again when the line comes back or a newer worker takes over.
 * @param {() => void} keep
 * @param {AbortSignal} [signal]
 */
export function keepUp(keep, signal) {
  keep();
  addEventListener("online", keep, { signal });
  if (hasWorker()) navigator.serviceWorker.addEventListener("controllerchange", keep, { signal });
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
