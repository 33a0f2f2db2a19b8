// The loading card, and the failure screen that replaces every blank or frozen page.

import { hasWorker } from "../line.js";
import { byId, page } from "../page.js";
import { keepLegible } from "./legible.js";
import { hideProblem, inBrief, showProblem, watchProblems } from "./problems.js";
import { reachHost } from "./retry.js";

const STALL_SECONDS = 25;
const NOT_READY = "The game has not called ready() yet.";

const loading = byId("loading");
const bar = /** @type {HTMLProgressElement} */ (byId("loading-bar"));
const share = byId("loading-share");
const failure = /** @type {HTMLDialogElement} */ (byId("failure"));
let isReady = false;
let hasCrashed = false;
let hasPythonBegun = false;
let isStalled = false;
let quietSeconds = 0;
/** @type {() => unknown} */
let beforeRetry = () => {};

/**
 * @param {"failed" | "crashed" | "no_wasm" | "from_disk"} phrase
 * @param {Error} [cause]
 */
export function fail(phrase, cause) {
  if (failure.open && !isStalled) return; // the first cause is the real one
  isStalled = false;
  byId("failure-text").textContent = failure.getAttribute(`data-${phrase}`);
  const message = cause?.message ?? String(cause ?? "");
  byId("failure-cause").textContent = message;
  byId("failure-place").textContent = phrase === "crashed" ? inBrief(message) : "";
  byId("failure-details").hidden = !cause;
  loading.hidden = true;
  if (!("showModal" in HTMLDialogElement.prototype))
    failure.setAttribute("open", ""); // too old
  else if (!failure.open) failure.showModal();
  keepLegible(failure);
  if (phrase === "failed") reachHost(sayWaiting).then((wasDown) => void (wasDown && startAgain()));
}

function sayWaiting() {
  byId("failure-waiting").textContent = failure.getAttribute("data-waiting");
}

async function startAgain() {
  if (!isReady) await beforeRetry();
  if (failure.open) location.reload(); // a stalled download may have recovered meanwhile
}

/** @param {Event} event A click on "Try again" or "All games". */
async function leave(event) {
  const link = /** @type {HTMLElement} */ (event.currentTarget).getAttribute("href");
  if (link && hasWorker()) return;
  event.preventDefault();
  if (!(hasWorker() && hasCrashed)) await reachHost(sayWaiting);
  if (link) location.assign(link);
  else startAgain();
}

export function noteProgress() {
  quietSeconds = 0;
  if (isStalled) {
    isStalled = false;
    failure.close();
    byId("failure-waiting").textContent = "";
    loading.hidden = false;
  }
}

/** @param {number} fraction */
export function showProgress(fraction) {
  noteProgress();
  bar.value = fraction;
  share.textContent = `${Math.floor(fraction * 100)}%`;
}

export function notePythonBegun() {
  hasPythonBegun = true;
  noteProgress();
}

/** @param {any} error Whatever was thrown. */
export function onError(error) {
  const isPythons = error?.name === "PythonError";
  if (isPythons && isReady && page.isPlain) {
    showProblem(error.message); // on stock PyScript, such a page plays on
  } else if (isPythons || error?.pyodide_fatal_error) {
    hasCrashed = true;
    fail("crashed", error);
  } else if (!hasPythonBegun && error instanceof Error) {
    // PyScript fetches some files itself. Each engine has its own words for that going wrong.
    if (/fetch|network|load failed|(loading|importing).* module/i.test(error.message)) fail("failed", error);
    else if (!page.isPlain) fail("crashed", error);
  }
}

// For a program that never calls `ready`.
function markReady() {
  if (isReady) return;
  const main = document.querySelector("main") ?? document.body;
  if (!page.isPlain) main.inert = false;
  main.setAttribute("aria-busy", "false");
  performance.mark("game-ready");
  dispatchEvent(new Event("game-ready"));
}

/** @param {() => unknown} cleanUp Runs before a failed start is tried again. */
export function watchStartUp(cleanUp) {
  beforeRetry = cleanUp;
  // Counting ticks, not clock time, forgives a sleeping device or a busy main thread.
  const watchdog = setInterval(() => {
    if (++quietSeconds < STALL_SECONDS || failure.open) return;
    if (hasPythonBegun) return showProblem(NOT_READY);
    fail("failed");
    isStalled = true;
  }, 1000);

  addEventListener("error", (event) => onError(event.error));
  addEventListener("unhandledrejection", (event) => onError(event.reason));
  watchProblems();
  addEventListener("main-has-run", markReady);
  addEventListener("game-ready", () => {
    isReady = true;
    clearInterval(watchdog);
    hideProblem(NOT_READY);
    isStalled ||= failure.open && !hasCrashed; // whatever else went wrong did not stop the game
    noteProgress();
    loading.remove();
  });

  // The game behind must not hear keys meant for this screen.
  failure.addEventListener("keydown", (event) => event.stopPropagation());
  failure.addEventListener("cancel", (event) => event.preventDefault());
  for (const way of failure.querySelectorAll(".failure-actions > *")) way.addEventListener("click", leave);
}
