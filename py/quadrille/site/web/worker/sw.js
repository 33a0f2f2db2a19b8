// The service worker's entry: which requests it answers, and from where.

import { choose, detour, elsewhere, prefersCopy } from "./detours.js";
import { keptFile, openFiles, SILENCE_MS } from "./files.js";
import { Elsewhere, keepPage, keepSite, keptPage } from "./pages.js";
import { address, pagePath, pause, site, sitePath, worker } from "./scope.js";

const UPDATE_PATIENCE_MS = 2500;

/** @param {Request} request */
async function fromHost(request) {
  const answer = fetch(request, { cache: "no-cache" });
  if (request.mode !== "navigate") return answer;
  return (
    (await Promise.race([answer.catch(() => null), pause(SILENCE_MS).then(() => null)])) ?? detour("offline")
  );
}

/**
 * The newest whole one. The hub asks for a game's page in this way too, to hand over to it.
 * @param {FetchEvent} event
 * @param {string} url
 */
async function page(event, url) {
  if (!(await keptPage(url))) return fromHost(event.request);
  const updated = keepPage(url).catch((error) => error);
  event.waitUntil(updated);
  const fault = await Promise.race([updated, pause(UPDATE_PATIENCE_MS)]);
  if (!(fault instanceof Elsewhere) || (await prefersCopy())) return keptPage(url);
  if (event.request.mode !== "navigate") return Response.error();
  return (await elsewhere(url, fault.message)) ?? fromHost(event.request);
}

/**
 * @param {Request} request
 * @param {URL} url A game's address without its final slash.
 */
async function slashless(request, url) {
  const folder = `${url.origin}${url.pathname}/`;
  return (await keptPage(folder)) ? Response.redirect(folder + url.search) : fromHost(request);
}

/**
 * A file with a plain name may change, so the hub's copy of it is only for when the host fails.
 * @param {Request} request
 * @param {string} path
 */
async function plainFile(request, path) {
  const answer = fetch(request).then((response) => (response.status < 500 ? response : null));
  const given = await Promise.race([answer.catch(() => null), pause(UPDATE_PATIENCE_MS).then(() => null)]);
  if (given) return given;
  const copies = (await (await openFiles()).keys()).filter(({ url }) => url.includes("/assets/copies."));
  const copy = copies.findLast(({ url }) => sitePath(new URL(url))?.split("/").slice(2).join("/") === path);
  return copy && keptFile(copy.url, request.headers.get("Range"));
}

/** @param {FetchEvent} event */
function route(event) {
  const { request } = event;
  const url = new URL(request.url);
  const [path, folder] = [sitePath(url), pagePath(url)];
  if (request.method !== "GET" || path === undefined || url.searchParams.has("from-host")) return;
  const file = path.replace(/\/$/, "/index.html");
  if (folder !== undefined) return page(event, address(folder));
  if (/^assets\/[\w-]+\.[0-9a-f]{10}\//.test(path))
    return keptFile(address(path), request.headers.get("Range"));
  if (site.copied.includes(file)) return plainFile(request, file);
  if (request.mode === "navigate" && /^games\/[\w-]+$/.test(path)) return slashless(request, url);
}

worker.addEventListener("fetch", (event) => {
  // The caches themselves may fail.
  const answer = route(event)?.catch(() => undefined);
  if (answer) event.respondWith(answer.then((kept) => kept ?? fetch(event.request)));
});
worker.addEventListener("message", (event) => {
  const { data, ports } = event;
  const work = data.choice ? choose(data.choice) : keepSite(data, () => ports[0].postMessage(null));
  event.waitUntil(work.catch(() => null).then((answer) => ports[0].postMessage(answer)));
});
worker.addEventListener("install", () => worker.skipWaiting());
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));
