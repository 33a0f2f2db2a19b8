// The loading card, and the failure screen that replaces every blank or frozen page.

import { hasWorker, hostIsBack, isHostUp } from "../connection.js";
import { SILENCE_SECONDS } from "../files/get-file.js";
import { byId, page } from "../page.js";
import { refresh } from "./downloads.js";
import { keepLegible } from "./failure-font.js";
import { listedMedia } from "./media.js";
import { hideProblem, inBrief, showProblem, watchProblems } from "./problems.js";

const NOT_READY = "The game has not called ready() yet.";

const loading = byId("loading");
const bar = /** @type {HTMLProgressElement} */ (byId("loading-bar"));
const share = byId("loading-share");
const failure = /** @type {HTMLDialogElement} */ (byId("failure"));

const screen = {
  phase: /** @type {"downloading" | "running" | "ready"} */ ("downloading"),
  fault: /** @type {"" | "stalled" | "failed" | "crashed" | "no_wasm" | "from_disk"} */ (""),
  quietSeconds: 0,
};

/**
 * @param {Exclude<typeof screen.fault, "">} fault
 * @param {Error} [cause]
 */
export function fail(fault, cause) {
  if (screen.fault && screen.fault !== "stalled") return; // the first cause is the real one
  screen.fault = fault;
  const phrase = fault === "stalled" ? "failed" : fault;
  const message = cause?.message ?? String(cause ?? "");
  byId("failure-text").textContent = failure.getAttribute(`data-${phrase}`);
  byId("failure-cause").textContent = message;
  byId("failure-place").textContent = fault === "crashed" ? inBrief(message) : "";
  byId("failure-details").hidden = !cause;
  loading.hidden = true;
  if (!("showModal" in HTMLDialogElement.prototype))
    failure.setAttribute("open", ""); // too old
  else if (!failure.open) failure.showModal();
  keepLegible(failure);
  if (phrase === "failed") reachHost().then((wasDown) => void (wasDown && startAgain()));
}

function recover() {
  screen.fault = "";
  failure.close();
  byId("failure-waiting").textContent = "";
  loading.hidden = false;
}

/** Resolves once the host answers, with whether that took waiting. */
async function reachHost() {
  if (await isHostUp()) return false;
  byId("failure-waiting").textContent = failure.getAttribute("data-waiting");
  await hostIsBack();
  return true;
}

async function startAgain() {
  const media = listedMedia().map(({ dataset }) => `/${dataset.name}`);
  /** @param {string} path */
  const isTheBrowsers = (path) => [".js", ".mjs", ...media].some((ending) => path.endsWith(ending));
  if (screen.phase !== "ready") await refresh(Object.keys(page.sizes).filter(isTheBrowsers));
  if (screen.fault) location.reload(); // a stalled download may have recovered meanwhile
}

/** @param {Event} event A click on "Try again" or "All games". */
async function leave(event) {
  const link = /** @type {HTMLElement} */ (event.currentTarget).getAttribute("href");
  if (link && hasWorker()) return;
  event.preventDefault();
  if (!(hasWorker() && screen.fault === "crashed")) await reachHost();
  if (link) location.assign(link);
  else startAgain();
}

function noteProgress() {
  screen.quietSeconds = 0;
  if (screen.fault === "stalled") recover();
}

/**
 * @param {import("./start-python.js").Start} start
 * @param {string[]} counted
 */
export function showProgressOf({ received, sizes }, counted) {
  /** @param {Record<string, number>} bytes */
  const sum = (bytes) => counted.reduce((total, path) => total + (bytes[path] || 0), 0);
  function show() {
    noteProgress();
    bar.value = Math.min(1, sum(received) / sum(sizes)) || 0;
    share.textContent = `${Math.floor(bar.value * 100)}%`;
  }
  addEventListener("download-progress", show);
  show();
}

export function showReady() {
  if (screen.phase === "ready") return;
  screen.phase = "ready";
  const main = document.querySelector("main") ?? document.body;
  if (!page.isStock) main.inert = false;
  main.setAttribute("aria-busy", "false");
  hideProblem(NOT_READY);
  if (screen.fault && screen.fault !== "crashed") recover(); // it did not stop the game
  loading.remove();
  performance.mark("game-ready");
  dispatchEvent(new Event("game-ready"));
}

/**
 * @param {any} error Whatever was thrown.
 * @param {Event} event
 */
function onError(error, event) {
  const isPythons = error?.name === "PythonError";
  if (isPythons && /^SystemExit(: (0|None|False))?\s*$/.test(error.message.trim().split("\n").pop())) {
    event.preventDefault(); // `sys.exit()` has ended a handler
  } else if (isPythons && screen.phase === "ready" && page.isStock) {
    showProblem(error.message); // on stock PyScript, such a page plays on
  } else if (isPythons || error?.pyodide_fatal_error) {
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

export function watchStartUp() {
  // A download gets two tries. Like them, this counts ticks.
  const watchdog = setInterval(() => {
    if (++screen.quietSeconds < 2 * SILENCE_SECONDS || screen.fault) return;
    if (screen.phase === "running") showProblem(NOT_READY);
    else fail("stalled");
  }, 1000);
  addEventListener("game-ready", () => clearInterval(watchdog));
  addEventListener("script-begins", () => {
    if (screen.phase === "downloading") screen.phase = "running";
    noteProgress();
  });
  addEventListener("script-error", (event) => onError(/** @type {CustomEvent} */ (event).detail, event));
  addEventListener("error", (event) => onError(event.error, event));
  addEventListener("unhandledrejection", (event) => onError(event.reason, event));
  watchProblems();

  // The game behind must not hear keys meant for this screen.
  failure.addEventListener("keydown", (event) => event.stopPropagation());
  failure.addEventListener("cancel", (event) => event.preventDefault());
  for (const way of failure.querySelectorAll(".failure-actions > *")) way.addEventListener("click", leave);
}
