// The loading card, and the failure screen that replaces every blank or frozen page.

const STALL_SECONDS = 25;

const loading = byId("loading");
const failure = byId("failure");
let isReady = false;
let isStalled = false;
let quietSeconds = 0;

function fail(phrase, cause = "") {
  if (failure.open && !isStalled) return; // the first cause is the real one
  isStalled = false;
  byId("failure-text").textContent = failure.getAttribute(`data-${phrase}`);
  byId("failure-cause").textContent = cause?.message ?? cause;
  byId("failure-details").hidden = !cause;
  loading.hidden = true;
  if (!failure.open) failure.showModal();
}

function noteProgress() {
  quietSeconds = 0;
  if (isStalled) {
    isStalled = false;
    failure.close();
    loading.hidden = false;
  }
}

function showProgress(fraction) {
  noteProgress();
  loading.querySelector("progress").value = fraction;
  loading.querySelector("#loading-share").textContent = `${Math.floor(fraction * 100)}%`;
}

// Counting ticks, not clock time, forgives a sleeping device or a busy main thread.
const watchdog = setInterval(() => {
  if (++quietSeconds < STALL_SECONDS || failure.open) return;
  fail("failed");
  isStalled = true;
}, 1000);

function onError(error) {
  if (error?.name === "PythonError" || error?.pyodide_fatal_error) fail("crashed", error);
  else if (!isReady && error instanceof Error) fail("failed", error);
}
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
  if (!isReady && !isStalled) await forgetSuspects();
  location.reload();
});
