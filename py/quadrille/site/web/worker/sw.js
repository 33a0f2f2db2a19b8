// The service worker.
//
// A page names every file it needs by a hash of the content, so releases cannot mix. All that is
// left to do is to keep a page only after its files, and to prefer the newest whole one.

import { addressOf } from "../address.js";

const UPDATE_PATIENCE_MS = 2500;

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const scope = new URL(worker.registration.scope);
const PAGES = `quadrille:${scope.pathname}:pages`;
const FILES = `quadrille:${scope.pathname}:files`;
/** @param {string} path */
const address = (path) => addressOf(path, scope);

/**
 * The path below this site, if any. Other sites may share the origin, even below our scope.
 * @param {URL} url
 */
const sitePath = (url) =>
  url.href.startsWith(scope.href) ? url.pathname.slice(scope.pathname.length) : undefined;
/** @param {URL} url */
const pagePath = (url) => sitePath(url)?.match(/^((?:games\/[\w-]+\/)?)(?:index\.html)?$/)?.[1];

// Work in hand, by address, so that whoever asks second shares it.
/** @type {Map<string, Promise<Response>>} */
const arriving = new Map();
/** @type {Map<string, Promise<void>>} */
const downloads = new Map();
/** @type {Map<string, Promise<void>>} */
const updates = new Map();

/**
 * @param {string} html
 * @returns {Record<string, number>}
 */
function sizesIn(html) {
  return JSON.parse(html.match(/id="page-data">(.*?)<\/script>/s)?.[1] ?? "").sizes;
}

/**
 * @param {string} url
 * @param {Blob} body
 */
async function store(url, body) {
  const headers = { "Content-Type": body.type, "quadrille-whole": "yes" };
  await (await caches.open(FILES)).put(url, new Response(body, { headers }));
}

/**
 * @param {string} url
 * @param {number} size
 * @param {RequestCache} cache
 */
async function download(url, size, cache) {
  const response = fetch(url, { cache });
  arriving.set(url, response);
  const answer = (await response).clone();
  const body = await answer.blob();
  if (!answer.ok || body.size !== size) return false;
  await store(url, body);
  return true;
}

/**
 * @param {string} url
 * @param {number} size
 */
async function downloadWhole(url, size) {
  try {
    // The page that just ran has left its scripts in the HTTP cache; only a bad copy is refetched.
    if (await download(url, size, "force-cache")) return;
    if (!(await download(url, size, "reload"))) throw new Error(`${url} is missing or cut short`);
  } finally {
    arriving.delete(url);
    downloads.delete(url);
  }
}

/**
 * @param {string} url
 * @param {number} size
 */
function keepFile(url, size) {
  if (!downloads.has(url)) downloads.set(url, downloadWhole(url, size));
  return downloads.get(url);
}

/** @param {string} url */
async function update(url) {
  const response = await fetch(url, { cache: "no-cache" });
  if (!response.ok || response.redirected) throw new Error(`${url}: HTTP ${response.status}`);
  const sizes = Object.entries(sizesIn(await response.clone().text()));
  const kept = new Set((await (await caches.open(FILES)).keys()).map((request) => request.url));
  const missing = sizes.filter(([path]) => !kept.has(address(path)));
  await Promise.all(missing.map(([path, size]) => keepFile(address(path), size)));
  await (await caches.open(PAGES)).put(url, response);
}

/** @param {string} url */
async function keepPage(url) {
  if (!updates.has(url))
    updates.set(
      url,
      update(url).finally(() => updates.delete(url)),
    );
  return updates.get(url);
}

/**
 * Drops files that no kept page names. Another open tab might, so it waits until there is none.
 * @param {string[]} inUse
 */
async function prune(inUse) {
  const [pages, files] = await Promise.all([caches.open(PAGES), caches.open(FILES)]);
  const candidates = await files.keys();
  const tabs = await worker.clients.matchAll({ includeUncontrolled: true });
  if (updates.size || tabs.filter((tab) => pagePath(new URL(tab.url)) !== undefined).length > 1) return;
  const wanted = new Set(inUse.map(address));
  for (const page of await pages.matchAll()) {
    for (const path of Object.keys(sizesIn(await page.text()))) wanted.add(address(path));
  }
  if (updates.size) return;
  await Promise.all(candidates.filter(({ url }) => !wanted.has(url)).map((file) => files.delete(file)));
}

/** @param {{ pages: string[], inUse: string[], files: [string, Blob][] }} request */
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

/**
 * @param {FetchEvent} event
 * @param {string} url
 */
async function newestWholePage(event, url) {
  const kept = () => caches.match(url, { cacheName: PAGES, ignoreVary: true });
  if (!(await kept())) return fetch(event.request, { cache: "no-cache" });
  const updated = keepPage(url).catch(() => {});
  event.waitUntil(updated);
  await Promise.race([updated, new Promise((resolve) => setTimeout(resolve, UPDATE_PATIENCE_MS))]);
  return kept();
}

/** @param {string} url */
async function keptFile(url) {
  const shared = arriving.get(url);
  return (await caches.match(url, { cacheName: FILES, ignoreVary: true })) ?? (await shared)?.clone();
}

worker.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET") return;
  /** @param {Promise<Response | undefined>} answer The caches themselves may fail. */
  const respond = (answer) =>
    event.respondWith(answer.catch(() => {}).then((kept) => kept ?? fetch(request)));
  const url = new URL(request.url);
  const path = request.mode === "navigate" ? pagePath(url) : undefined;
  if (path !== undefined) respond(newestWholePage(event, address(path)));
  else if (/^assets\/[\w-]+\.[0-9a-f]{10}\//.test(sitePath(url) ?? ""))
    respond(keptFile(address(decodeURIComponent(sitePath(url) ?? ""))));
});
worker.addEventListener("message", (event) => {
  const kept = keepSite(event.data).catch(() => false);
  event.waitUntil(kept.then((answer) => event.ports[0].postMessage(answer)));
});
worker.addEventListener("install", () => worker.skipWaiting());
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));
