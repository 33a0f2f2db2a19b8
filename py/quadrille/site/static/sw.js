// The service worker. The builder puts Workbox above this.
//
// A page names every file it needs by a hash of the content, so releases cannot mix. All that is
// left to do is to keep a page only after its files, and to prefer the newest whole one.

const UPDATE_PATIENCE_MS = 2500;

const scope = new URL(self.registration.scope);
const PAGES = `quadrille:${scope.pathname}:pages`;
const FILES = `quadrille:${scope.pathname}:files`;
const address = (path) => new URL(path, scope).href;

// The path below this site, or null. Other sites may share the origin, even below our scope.
const sitePath = (url) => (url.href.startsWith(scope.href) ? url.pathname.slice(scope.pathname.length) : null);
const pagePath = (url) => sitePath(url)?.match(/^((?:games\/\w+\/)?)(?:index\.html)?$/)?.[1];

// Work in hand, by address, so that whoever asks second shares it.
const downloads = new Map();
const updates = new Map();

function sizesIn(html) {
  return JSON.parse(html.match(/id="page-data">(.*?)<\/script>/s)[1]).sizes;
}

async function store(url, body) {
  const headers = { "Content-Type": body.type, "Quadrille-Whole": "yes" };
  await (await caches.open(FILES)).put(url, new Response(body, { headers }));
}

async function download(url, size, cache) {
  const response = fetch(url, { cache });
  downloads.get(url).response = response;
  const answer = (await response).clone();
  const body = await answer.blob();
  if (!answer.ok || body.size !== size) return false;
  await store(url, body);
  return true;
}

function keepFile(url, size) {
  if (!downloads.has(url)) {
    const work = {};
    downloads.set(url, work);
    work.done = (async () => {
      // The page that just ran has left its scripts in the HTTP cache; only a bad copy is refetched.
      if (await download(url, size, "force-cache")) return;
      if (!(await download(url, size, "reload"))) throw new Error(`${url} is missing or cut short`);
    })().finally(() => downloads.delete(url));
  }
  return downloads.get(url).done;
}

async function update(url) {
  const response = await fetch(url, { cache: "no-cache" });
  if (!response.ok || response.redirected) throw new Error(`${url}: HTTP ${response.status}`);
  const sizes = Object.entries(sizesIn(await response.clone().text()));
  const kept = new Set((await (await caches.open(FILES)).keys()).map((request) => request.url));
  const missing = sizes.filter(([path]) => !kept.has(address(path)));
  await Promise.all(missing.map(([path, size]) => keepFile(address(path), size)));
  await (await caches.open(PAGES)).put(url, response);
}

function keepPage(url) {
  if (!updates.has(url)) updates.set(url, update(url).finally(() => updates.delete(url)));
  return updates.get(url);
}

// Drops files that no kept page names. Another open tab might, so it waits until there is none.
async function prune(inUse) {
  const [pages, files] = await Promise.all([caches.open(PAGES), caches.open(FILES)]);
  const candidates = await files.keys();
  const tabs = await self.clients.matchAll({ includeUncontrolled: true });
  if (updates.size || tabs.filter((tab) => pagePath(new URL(tab.url)) !== undefined).length > 1) return;
  const wanted = new Set(inUse.map(address));
  for (const page of await pages.matchAll()) {
    for (const path of Object.keys(sizesIn(await page.text()))) wanted.add(address(path));
  }
  if (updates.size) return;
  await Promise.all(candidates.filter(({ url }) => !wanted.has(url)).map((file) => files.delete(file)));
}

async function keepSite({ pages, inUse, files }) {
  await Promise.all(files.map(([path, body]) => store(address(path), body)));
  let keptAll = true;
  for (const url of pages.map(address)) {
    await keepPage(url).catch(() => {}); // offline, or a bad download: the last whole copy stays
    keptAll &&= Boolean(await caches.match(url, { cacheName: PAGES }));
  }
  await prune(inUse);
  return keptAll;
}

class NewestWholePage extends workbox.strategies.Strategy {
  async _handle(request, handler) {
    const url = address(pagePath(new URL(request.url)));
    if (!(await handler.cacheMatch(url))) return fetch(request, { cache: "no-cache" });
    const patience = new Promise((resolve) => setTimeout(resolve, UPDATE_PATIENCE_MS));
    await Promise.race([handler.waitUntil(keepPage(url).catch(() => {})), patience]);
    return handler.cacheMatch(url);
  }
}

class KeptFile extends workbox.strategies.Strategy {
  async _handle(request, handler) {
    const arriving = downloads.get(request.url)?.response;
    return (await handler.cacheMatch(request)) ?? (await arriving)?.clone() ?? fetch(request);
  }
}

const matchOptions = { ignoreVary: true };
workbox.routing.registerRoute(
  ({ request, url }) => request.mode === "navigate" && pagePath(url) !== undefined,
  new NewestWholePage({ cacheName: PAGES, matchOptions }),
);
workbox.routing.registerRoute(
  ({ url }) => /^assets\/[\w-]+\.[0-9a-f]{10}\//.test(sitePath(url)),
  new KeptFile({ cacheName: FILES, matchOptions }),
);
workbox.routing.setCatchHandler(({ request }) => fetch(request)); // the caches themselves may fail

self.addEventListener("message", (event) => {
  const kept = keepSite(event.data).catch(() => false);
  event.waitUntil(kept.then((answer) => event.ports[0].postMessage(answer)));
});
self.addEventListener("install", () => self.skipWaiting());
workbox.core.clientsClaim();
