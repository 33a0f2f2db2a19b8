// The published site. It asks the service worker to keep it, once the page has nothing better to do.

import { address, inHand, page, reveal, siteRoot } from "../page.js";

export * from "./hosted.js";

async function keepOffline() {
  await new Promise((resolve) =>
    "requestIdleCallback" in window
      ? requestIdleCallback(resolve, { timeout: 3000 })
      : setTimeout(resolve, 500),
  );
  const registration = await navigator.serviceWorker.register(address("sw.js"));
  const worker = registration.active ?? (await activation(registration));
  const here = location.pathname.slice(siteRoot.pathname.length).replace(/index\.html$/, "");
  const frugal = Reflect.get(navigator, "connection")?.saveData === true;
  const pages = new Set([here, "", ...(frugal ? [] : page.slugs.map((slug) => `games/${slug}/`))]);
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = ({ data: kept }) => {
    if (kept) reveal(frugal && !page.slug ? "offline-visited" : "offline");
  };
  const files = [...inHand].map(([path, toBlob]) => [path, toBlob()]);
  worker.postMessage({ pages: [...pages], inUse: Object.keys(page.sizes), files }, [port2]);
}

/**
 * `serviceWorker.ready` would do, but it can answer with another site's worker on this origin.
 * @param {ServiceWorkerRegistration} registration
 * @returns {Promise<ServiceWorker>}
 */
function activation(registration) {
  const worker = registration.installing ?? registration.waiting;
  return new Promise((resolve) =>
    worker?.addEventListener("statechange", () => worker.state === "activated" && resolve(worker)),
  );
}

// Where workers or caches are denied, the site simply stays online-only.
const tryToKeep = () =>
  keepOffline()
    .catch(() => {})
    .finally(() => inHand.clear());

export function begin() {
  const settle = () => {
    tryToKeep();
    addEventListener("online", tryToKeep);
  };
  addEventListener(page.slug ? "game-ready" : "load", settle, { once: true });
}
