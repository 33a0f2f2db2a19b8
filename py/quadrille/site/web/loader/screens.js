// The loading card, and the failure screen that replaces every blank or frozen page.

import { byId } from "../page.js";

const STALL_SECONDS = 25;

const loading = byId("loading");
const bar = /** @type {HTMLProgressElement} */ (byId("loading-bar"));
const share = byId("loading-share");
const failure = /** @type {HTMLDialogElement} */ (byId("failure"));
let isReady = false;
let isStalled = false;
let quietSeconds = 0;

/**
 * @param {"failed" | "crashed" | "no_wasm" | "from_disk"} phrase
 * @param {Error} [cause]
 */
export function fail(phrase, cause) {
  if (failure.open && !isStalled) return; // the first cause is the real one
  isStalled = false;
  byId("failure-text").textContent = failure.getAttribute(`data-${phrase}`);
  byId("failure-cause").textContent = cause?.message ?? String(cause ?? "");
  byId("failure-details").hidden = !cause;
  loading.hidden = true;
  if (!("showModal" in HTMLDialogElement.prototype))
    failure.setAttribute("open", ""); // too old
  else if (!failure.open) failure.showModal();
}

export function noteProgress() {
  quietSeconds = 0;
  if (isStalled) {
    isStalled = false;
    failure.close();
    loading.hidden = false;
  }
}

/** @param {number} fraction */
export function showProgress(fraction) {
  noteProgress();
  bar.value = fraction;
  share.textContent = `${Math.floor(fraction * 100)}%`;
}

/** @param {any} error Whatever was thrown. */
export function onError(error) {
  if (error?.name === "PythonError" || error?.pyodide_fatal_error) fail("crashed", error);
  else if (!isReady && error instanceof Error) fail("failed", error);
}

/** @param {() => unknown} beforeRetry Runs before a failed start is tried again. */
export function watchStartUp(beforeRetry) {
  // Counting ticks, not clock time, forgives a sleeping device or a busy main thread.
  const watchdog = setInterval(() => {
    if (++quietSeconds < STALL_SECONDS || failure.open) return;
    fail("failed");
    isStalled = true;
  }, 1000);

  addEventListener("error", (event) => onError(event.error));
  addEventListener("unhandledrejection", (event) => onError(event.reason));
  addEventListener("game-ready", () => {
    isReady = true;
    clearInterval(watchdog);
    isStalled ||= failure.open; // whatever went wrong, it did not stop the game
    noteProgress();
    loading.remove();
  });

  // The game behind must not hear keys meant for this screen.
  failure.addEventListener("keydown", (event) => event.stopPropagation());
  failure.addEventListener("cancel", (event) => event.preventDefault());
  byId("retry").addEventListener("click", async () => {
    if (!isReady && !isStalled) await beforeRetry();
    location.reload();
  });
}
