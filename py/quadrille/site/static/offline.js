// Asks the service worker to keep the site, once the page has nothing better to do.

async function keepOffline() {
  await new Promise((resolve) =>
    window.requestIdleCallback ? requestIdleCallback(resolve, { timeout: 3000 }) : setTimeout(resolve, 500),
  );
  const registration = await navigator.serviceWorker.register(address("sw.js"));
  const worker = registration.active ?? (await activation(registration));
  const here = location.pathname.slice(siteRoot.pathname.length).replace(/index\.html$/, "");
  const frugal = navigator.connection?.saveData === true;
  const pages = new Set([here, "", ...(frugal ? [] : page.pages)]);
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = ({ data: kept }) => {
    if (kept) byId(frugal && !page.urls ? "offline-visited" : "offline").hidden = false;
  };
  const files = [...inHand].map(([path, toBlob]) => [path, toBlob()]);
  worker.postMessage({ pages: [...pages], inUse: Object.keys(page.sizes), files }, [port2]);
}

// `serviceWorker.ready` would do, but it can answer with another site's worker on this origin.
function activation(registration) {
  const worker = registration.installing ?? registration.waiting;
  return new Promise((resolve) =>
    worker.addEventListener("statechange", () => worker.state === "activated" && resolve(worker)),
  );
}

// Where workers or caches are denied, the site simply stays online-only.
const tryToKeep = () => keepOffline().catch(() => {}).finally(() => inHand.clear());
pageSettled.then(() => {
  tryToKeep();
  addEventListener("online", tryToKeep);
});
