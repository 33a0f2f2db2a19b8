// What to show when the host does not give the page that was asked for. docs/hosting.md has the table.

import { fetchFromHost, openPageCache } from "./pages.js";
import { address, cacheName, scope, site, worker } from "./scope.js";

/** @typedef {"follow" | "copy" | "unregister"} Choice */

const CHOICE_LASTS_MS = 3600_000; // for how long the choice to play from the cache holds
let shouldFollow = false;

/** @param {"offline" | "redirect" | "gone" | "unsure"} reason */
export function hostNotice(reason) {
  const html = site.notice.replace("--reason--", reason).replaceAll("/--scope--/", () => scope.pathname);
  return new Response(html, { headers: { "Content-Type": "text/html; charset=utf-8" } });
}

/** @param {Choice} choice */
export async function choose(choice) {
  shouldFollow = choice === "follow";
  if (choice === "copy") {
    await (await caches.open(cacheName("choice"))).put(scope.href, new Response(String(Date.now())));
  } else if (choice === "unregister") {
    const kinds = /** @type {const} */ (["pages", "files", "choice", "unpacked"]);
    await Promise.all([
      worker.registration.unregister(),
      ...kinds.map((kind) => caches.delete(cacheName(kind))),
    ]);
  }
}

export async function prefersCache() {
  const chosen = await caches.match(scope.href, { cacheName: cacheName("choice") });
  return Date.now() - Number(await chosen?.text()) < CHOICE_LASTS_MS;
}

/**
 * The answer for a cached page that the host has not given, or nothing for the host's own.
 * @param {string} url
 * @param {string} problem An UnexpectedResponse's message.
 */
export async function answerUnexpected(url, problem) {
  if (shouldFollow) {
    shouldFollow = false;
    return;
  }
  // A sign-in page answers every address. A host that has dropped the site says that this is missing.
  const answer = await fetchFromHost(address("manifest.json")).catch(() => null);
  const manifest = await answer?.json().catch(() => null);
  if (manifest?.start_url === "./") {
    if (problem === "missing") await (await openPageCache()).delete(url); // only this page has gone
    return;
  }
  if (problem === "redirect") return hostNotice("redirect");
  return hostNotice([404, 410].includes(answer?.status ?? 0) ? "gone" : "unsure");
}
