// The service worker's entry: which requests it answers, and from where.

import { TIMEOUT_SECONDS } from "../files/download.js";
import { answerFile, openFileCache } from "./files.js";
import { answerUnexpected, choose, hostNotice, prefersCache } from "./host-notices.js";
import {
  cachedPage,
  cachePage,
  cacheSite,
  keysFor,
  registerCachedFiles,
  UnexpectedResponse,
} from "./pages.js";
import { address, folderOf, isNamedByContent, pause, site, sitePath, worker } from "./scope.js";
import { pinRelease } from "./tabs.js";

const UPDATE_TIMEOUT_MS = 2500;

/** @type {Promise<unknown> | undefined} */
let filesRegistered;

/** @type {(request: Request, url: string) => Promise<Response | undefined>} */
async function asset(request, url) {
  filesRegistered ??= registerCachedFiles();
  await filesRegistered;
  return answerFile(request, url);
}

/** @param {Request} request */
async function fromHost(request) {
  const answer = fetch(request, { cache: "no-cache" });
  if (request.mode !== "navigate") return answer;
  return (
    (await Promise.race([answer.catch(() => null), pause(TIMEOUT_SECONDS * 1000).then(() => null)])) ??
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
  filesRegistered ??= registerCachedFiles(); // meanwhile
  if (!(await cachedPage(folder))) return fromHost(request);
  const updated = cachePage(folder).catch((error) => error);
  event.waitUntil(updated);
  const problem = await Promise.race([updated, pause(UPDATE_TIMEOUT_MS)]);
  if (problem instanceof UnexpectedResponse && !(await prefersCache())) {
    if (request.mode !== "navigate") return Response.error();
    return (await answerUnexpected(folder, problem.message)) ?? fromHost(request);
  }
  const cached = /** @type {Response} */ (await cachedPage(folder));
  const keys = await pinRelease(event.resultingClientId || event.clientId, folder, cached.clone());
  if (file === `${folder}index.html`) return cached;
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
async function addSlash(request, url) {
  const folder = `${url.origin}${url.pathname}/`;
  return (await cachedPage(folder)) ? Response.redirect(folder + url.search) : fromHost(request);
}

/**
 * A file with a plain name may change, so the cached one is only for when the host fails.
 * @param {Request} request
 * @param {string} path
 */
async function plainFile(request, path) {
  const answer = fetch(request).then((response) => (response.status < 500 ? response : null));
  const given = await Promise.race([answer.catch(() => null), pause(UPDATE_TIMEOUT_MS).then(() => null)]);
  if (given) return given;
  const versions = (await (await openFileCache()).keys()).filter(({ url }) =>
    url.includes("/assets/copies."),
  );
  const cached = versions.findLast(
    ({ url }) => sitePath(new URL(url))?.split("/").slice(2).join("/") === path,
  );
  return cached && asset(request, cached.url);
}

/** @param {FetchEvent} event */
function route(event) {
  const { request } = event;
  const url = new URL(request.url);
  const [path, folder] = [sitePath(url), folderOf(url)];
  if (request.method !== "GET" || path === undefined || url.searchParams.has("from-host")) return;
  const file = path.replace(/(^|\/)$/, "$1index.html");
  if (isNamedByContent(path)) return asset(request, address(path));
  if (site.cachedByName.includes(file)) return plainFile(request, file);
  if (folder !== undefined) {
    const isPage = request.mode === "navigate" || file === `${folder}index.html`;
    return (isPage ? page : authorsFile)(event, address(folder), address(file));
  }
  if (request.mode === "navigate" && /^games\/[\w-]+$/.test(path)) return addSlash(request, url);
}

worker.addEventListener("fetch", (event) => {
  // The caches themselves may fail.
  const answer = route(event)?.catch(() => undefined);
  if (answer) event.respondWith(answer.then((cached) => cached ?? fetch(event.request)));
});
worker.addEventListener("message", (event) => {
  const { data, ports } = event;
  const clientId = /** @type {Client} */ (event.source).id;
  const work = data.choice
    ? choose(data.choice)
    : cacheSite(data, clientId, () => ports[0].postMessage(null));
  event.waitUntil(work.catch(() => null).then((answer) => ports[0].postMessage(answer)));
});
worker.addEventListener("install", () => worker.skipWaiting());
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));
