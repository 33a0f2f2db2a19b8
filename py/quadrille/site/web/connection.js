// Whether the host can be reached. Leaving a page while it cannot ends on the browser's error page.

import { TIMEOUT_SECONDS } from "./files/download.js";

const BETWEEN_TRIES_MS = 2000;

export async function isHostUp() {
  if (location.protocol === "file:") return true;
  const timeout = new AbortController();
  setTimeout(() => timeout.abort(), TIMEOUT_SECONDS * 1000);
  // The service worker answers no HEAD request.
  const asking = { method: "HEAD", cache: "no-store", redirect: "manual", signal: timeout.signal };
  const answer = await fetch(location.href, /** @type {RequestInit} */ (asking)).catch(() => null);
  return answer !== null && (answer.status < 500 || answer.status === 501);
}

/** Resolves once the host answers, after a pause. */
export async function whenHostIsUp() {
  do {
    await new Promise((resolve) => {
      addEventListener("online", resolve, { once: true });
      setTimeout(resolve, BETWEEN_TRIES_MS);
    });
  } while (!(await isHostUp()));
}

/** Whether a service worker would answer in the host's place. */
export function hasWorker() {
  try {
    return Boolean(navigator.serviceWorker?.controller);
  } catch {
    return false; // a sandboxed frame may not even ask
  }
}
