// The loading card, and the failure screen that replaces every blank or frozen page.

import { hasWorker, isHostUp, whenHostIsUp } from "../connection.js";
import { TIMEOUT_SECONDS } from "../files/download.js";
import { byId, page } from "../page.js";
import { refreshHttpCache } from "./downloads.js";
import { hideErrorBanner, showErrorBanner, summarise } from "./error-banners.js";
import { ensureLegible } from "./failure-font.js";
import { listedMedia } from "./media.js";

const NOT_READY = "The game has not called ready() yet.";

const loading = byId("loading");
const bar = /** @type {HTMLProgressElement} */ (byId("loading-bar"));
const percent = byId("loading-share");
const dialog = /** @type {HTMLDialogElement} */ (byId("failure"));

const screen = {
  phase: /** @type {"downloading" | "running" | "ready"} */ ("downloading"),
  failure: /** @type {"" | "stalled" | "failed" | "crashed" | "no_wasm" | "from_disk" | "sandboxed"} */ (""),
  stalledSeconds: 0,
  watchdog: 0,
};

/**
 * @param {Exclude<typeof screen.failure, "">} failure
 * @param {Error} [cause]
 */
export function fail(failure, cause) {
  if (screen.failure && screen.failure !== "stalled") return; // the first cause is the real one
  screen.failure = failure;
  const phrase = failure === "stalled" ? "failed" : failure;
  const message = cause?.message ?? String(cause ?? "");
  byId("failure-text").textContent = dialog.getAttribute(`data-${phrase}`);
  byId("failure-cause").textContent = message;
  byId("failure-place").textContent = failure === "crashed" ? summarise(message) : "";
  byId("failure-details").hidden = !cause;
  loading.hidden = true;
  if (!("showModal" in HTMLDialogElement.prototype))
    dialog.setAttribute("open", ""); // too old
  else if (!dialog.open) dialog.showModal();
  ensureLegible(dialog);
  if (phrase === "failed") reachHost().then((wasDown) => void (wasDown && retry()));
}

function recover() {
  screen.failure = "";
  dialog.close();
  byId("failure-waiting").textContent = "";
  loading.hidden = false;
}

/** Resolves once the host answers, with whether that took waiting. */
async function reachHost() {
  if (await isHostUp()) return false;
  byId("failure-waiting").textContent = dialog.getAttribute("data-waiting");
  await whenHostIsUp();
  return true;
}

async function retry() {
  const media = listedMedia().map(({ dataset }) => `/${dataset.name}`);
  /** @param {string} path */
  const isFetchedByBrowser = (path) => [".js", ".mjs", ...media].some((ending) => path.endsWith(ending));
  if (screen.phase !== "ready") await refreshHttpCache(Object.keys(page.sizes).filter(isFetchedByBrowser));
  if (screen.failure) location.reload(); // a stalled download may have recovered meanwhile
}

/** @param {Event} event A click on "Try again" or "All games". */
async function leave(event) {
  const link = /** @type {HTMLElement} */ (event.currentTarget).getAttribute("href");
  if (link && hasWorker()) return;
  event.preventDefault();
  if (!(hasWorker() && screen.failure === "crashed")) await reachHost();
  if (link) location.assign(link);
  else retry();
}

function resetWatchdog() {
  screen.stalledSeconds = 0;
  if (screen.failure === "stalled") recover();
}

/**
 * @param {import("./downloads.js").Downloads} downloads
 * @param {string[]} counted
 */
export function showProgressOf({ received, sizes, progressListeners }, counted) {
  /** @param {Record<string, number>} bytes */
  const sum = (bytes) => counted.reduce((total, path) => total + (bytes[path] || 0), 0);
  function show() {
    resetWatchdog();
    bar.value = Math.min(1, sum(received) / sum(sizes)) || 0;
    percent.textContent = `${Math.floor(bar.value * 100)}%`;
  }
  progressListeners.push(show);
  startWatchdog();
  show();
}

export function showRunning() {
  if (screen.phase === "downloading") screen.phase = "running";
  resetWatchdog();
}

export function showReady() {
  if (screen.phase === "ready") return;
  screen.phase = "ready";
  const main = document.querySelector("main") ?? document.body;
  if (!page.isStock) main.inert = false;
  main.setAttribute("aria-busy", "false");
  hideErrorBanner(NOT_READY);
  if (screen.failure && screen.failure !== "crashed") recover(); // it did not stop the game
  clearInterval(screen.watchdog);
  loading.remove();
  performance.mark("game-ready");
}

/** @param {any} error A trap that Pyodide has not seen leaves Python just as broken. */
const isFatal = (error) =>
  error?.pyodide_fatal_error ||
  error?.name === "NoGilError" ||
  (!page.isStock && ["RuntimeError", "SuspendError"].includes(error?.name));

/**
 * @param {any} error Whatever was thrown.
 * @param {Event} [event]
 */
export function showError(error, event) {
  const isPythons = error?.name === "PythonError";
  if (isPythons && /^SystemExit(: (0|None|False))?\s*$/.test(error.message.trim().split("\n").pop())) {
    event?.preventDefault(); // `sys.exit()` has ended a handler
  } else if (isPythons && screen.phase === "ready" && page.isStock) {
    showErrorBanner(error.message); // on stock PyScript, such a page plays on
  } else if (isPythons || isFatal(error)) {
    fail("crashed", error);
  } else if (screen.phase === "downloading" && error instanceof Error) {
    // PyScript fetches some files itself. Each engine has its own words for that going wrong.
    if (
      "isDownload" in error ||
      /fetch|network|load failed|(loading|importing).* module/i.test(error.message)
    )
      fail("failed", error);
    else if (!page.isStock) fail("crashed", error);
  }
}

/** A download gets two tries. Like them, this counts ticks. */
function startWatchdog() {
  screen.watchdog = setInterval(() => {
    if (++screen.stalledSeconds < 2 * TIMEOUT_SECONDS || screen.failure) return;
    if (screen.phase === "running") showErrorBanner(NOT_READY);
    else fail("stalled");
  }, 1000);
}

export function watchErrors() {
  addEventListener("error", (event) => showError(event.error, event));
  addEventListener("unhandledrejection", (event) => showError(event.reason, event));

  // The game behind must not hear keys meant for this screen.
  dialog.addEventListener("keydown", (event) => event.stopPropagation());
  dialog.addEventListener("cancel", (event) => event.preventDefault());
  for (const button of dialog.querySelectorAll("#retry, .to-hub")) button.addEventListener("click", leave);
}
