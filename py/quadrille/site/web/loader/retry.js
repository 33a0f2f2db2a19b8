// Starting again after a failure, without ever leaving for the browser's error page.

import { isLineUp, lineIsBack } from "../line.js";
import { address, page } from "../page.js";

/** @type {string[]} Left by `retry`, in the one place that outlasts a reload where storage is denied. */
export const distrusted = history.state?.damaged ?? [];
if (distrusted.length) history.replaceState(null, "");

/**
 * A file that arrived damaged would otherwise come back from the cache for ten minutes.
 * @param {string[]} damaged
 */
export function forgetSuspects(damaged) {
  history.replaceState({ damaged }, "");
  // Only our own downloads can bypass the cache or be blamed singly, so the rest is fetched anew.
  const names = [...document.querySelectorAll("#shell-media > *")].map((one) =>
    one.getAttribute("data-name"),
  );
  const others = Object.keys(page.sizes).filter(
    (path) => /\.m?js$/.test(path) || names.some((name) => path.endsWith(`/${name}`)),
  );
  /** @param {string} path */
  const refresh = async (path) => (await fetch(address(path), { cache: "reload" })).blob();
  const refreshed = Promise.allSettled(others.map(refresh));
  return Promise.race([refreshed, new Promise((resolve) => setTimeout(resolve, 3000))]);
}

/**
 * Resolves once the host answers, with whether that took waiting.
 * @param {() => void} onWaiting
 */
export async function reachHost(onWaiting) {
  if (await isLineUp()) return false;
  onWaiting();
  await lineIsBack();
  return true;
}
