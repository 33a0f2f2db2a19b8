// The service worker's entry: which requests it answers, and from where.

import { SILENCE_SECONDS } from "../files/get-file.js";
import { answerFile, openFiles } from "./files.js";
import { choose, elsewhere, hostNotice, prefersCopy } from "./host-notices.js";
import { Elsewhere, filesOfKeptPages, keepPage, keepSite, keptPage, keysFor } from "./pages.js";
import { address, folderOf, isNamedByContent, pause, site, sitePath, worker } from "./scope.js";
import { tie } from "./tabs.js";

const UPDATE_PATIENCE_MS = 2500;

/** @type {Promise<unknown> | undefined} */
let recalled;

/** @type {(request: Request, url: string) => Promise<Response | undefined>} */
async function asset(request, url) {
  recalled ??= filesOfKeptPages();
  await recalled;
  return answerFile(request, url);
}

/** @param {Request} request */
async function fromHost(request) {
  const answer = fetch(request, { cache: "no-cache" });
  if (request.mode !== "navigate") return answer;
  return (
    (await Promise.race([answer.catch(() => null), pause(SILENCE_SECONDS * 1000).then(() => null)])) ??
    hostNotice("offline")
  );
}

/**
 * From the newest whole release. The hub asks for a game's page in this way too, to hand over to it.
 * @param {FetchEvent} event
 * @param {string} folder
 * @param {string} file
 */
async function page(event, folder, file) {
  const { request } = event;
  recalled ??= filesOfKeptPages(); // meanwhile
  if (!(await keptPage(folder))) return fromHost(request);
  const updated = keepPage(folder).catch((error) => error);
  event.waitUntil(updated);
  const fault = await Promise.race([updated, pause(UPDATE_PATIENCE_MS)]);
  if (fault instanceof Elsewhere && !(await prefersCopy())) {
    if (request.mode !== "navigate") return Response.error();
    return (await elsewhere(folder, fault.message)) ?? fromHost(request);
  }
  const kept = /** @type {Response} */ (await keptPage(folder));
  const keys = await tie(event.resultingClientId || event.clientId, folder, kept.clone());
  if (file === `${folder}index.html`) return kept;
  const key = keys.get(file);
  return key ? asset(request, key) : fromHost(request);
}

/** @type {(event: FetchEvent, folder: string, file: string) => Promise<Response | undefined>} */
async function authorsFile({ request, clientId }, folder, file) {
  const key = (await keysFor(clientId, folder))?.get(file);
  return key ? asset(request, key) : undefined;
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
  return copy && asset(request, copy.url);
}

/** @param {FetchEvent} event */
function route(event) {
  const { request } = event;
  const url = new URL(request.url);
  const [path, folder] = [sitePath(url), folderOf(url)];
  if (request.method !== "GET" || path === undefined || url.searchParams.has("from-host")) return;
  const file = path.replace(/(^|\/)$/, "$1index.html");
  if (isNamedByContent(path)) return asset(request, address(path));
  if (site.copied.includes(file)) return plainFile(request, file);
  if (folder !== undefined) {
    const isPage = request.mode === "navigate" || file === `${folder}index.html`;
    return (isPage ? page : authorsFile)(event, address(folder), address(file));
  }
  if (request.mode === "navigate" && /^games\/[\w-]+$/.test(path)) return slashless(request, url);
}

worker.addEventListener("fetch", (event) => {
  // The caches themselves may fail.
  const answer = route(event)?.catch(() => undefined);
  if (answer) event.respondWith(answer.then((kept) => kept ?? fetch(event.request)));
});
worker.addEventListener("message", (event) => {
  const { data, ports } = event;
  const asker = /** @type {Client} */ (event.source).id;
  const work = data.choice ? choose(data.choice) : keepSite(data, asker, () => ports[0].postMessage(null));
  event.waitUntil(work.catch(() => null).then((answer) => ports[0].postMessage(answer)));
});
worker.addEventListener("install", () => worker.skipWaiting());
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));
