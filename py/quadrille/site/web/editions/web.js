// The published site. Once a page has nothing better to do, it has the site kept for offline
// play, and the hub starts Python.

import { comeBack, startAhead } from "../hub/hand-over.js";
import { watchLinks } from "../hub/links.js";
import { showKept } from "../hub/offline-status.js";
import { loadOnTraversal } from "../hub/taking-over.js";
import { isFrugal, keepOffline, keepUp, whenIdle } from "../offline.js";
import { page, reveal } from "../page.js";
import { misplaced, openSource as openHosted } from "./hosted.js";

export * from "./hosted.js";

const WORKER_PATIENCE_MS = 2000;
const ahead = () => (isFrugal() ? [] : page.ahead);

export const openSource = async () => ({ ...(await openHosted()), isStored: true });

export function begin() {}

export function afterLoad() {
  keepUp(async () => {
    if ((await keepOffline(ahead())).includes(page.slug ?? "")) reveal("offline");
  });
}

/** @param {AbortController} hub */
export async function beginHub(hub) {
  if (misplaced) return;
  const { signal } = hub;
  // Forward changes the address before the page, and the browser would seek the icon from there.
  for (const icon of document.querySelectorAll("link"))
    if (icon.rel === "icon") icon.setAttribute("href", icon.href);
  loadOnTraversal(signal);
  watchLinks(hub);
  comeBack(signal);
  await new Promise((resolve) => addEventListener("load", resolve));
  await whenIdle();

  let wanted = ahead();
  let onBegun = () => {};
  async function keep() {
    const kept = await keepOffline(wanted, onBegun);
    if (!signal.aborted) showKept(kept, isFrugal(), keepAll);
  }
  function keepAll() {
    wanted = page.slugs;
    keep();
  }
  // Python waits for the worker to begin, so that the two share each download.
  await new Promise((resolve) => {
    onBegun = () => resolve(null);
    setTimeout(resolve, WORKER_PATIENCE_MS);
    keepUp(keep, signal);
  });
  if (!isFrugal()) startAhead(await openSource());
}
