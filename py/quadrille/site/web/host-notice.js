// The entry of the page that the service worker shows when the host does not give the one asked for.

import { whenHostIsUp } from "./connection.js";
import { byId, reveal, savesFolder, say, waitingWords } from "./page.js";
import { backUp } from "./saves/backup-buttons.js";
import { metadataOf } from "./saves/progress.js";
import { storeAt } from "./saves/store.js";

const PROBE_TIMEOUT_MS = 5000;
const store = storeAt(savesFolder);

/** @param {"follow" | "copy" | "unregister"} choice See worker/host-notices.js. */
function choose(choice) {
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = () => location.reload();
  navigator.serviceWorker.controller?.postMessage({ choice }, [port2]);
}

// A worker cannot see where a redirect leads. If our icon is there, it is no sign-in page.
function isIconThere() {
  const probe = new Image();
  probe.src = `${/** @type {HTMLImageElement} */ (byId("icon")).src}?from-host=${Date.now()}`;
  return new Promise((resolve) => {
    probe.onload = () => resolve(true);
    probe.onerror = () => resolve(false);
    setTimeout(resolve, PROBE_TIMEOUT_MS, false);
  });
}

/** @param {string} reason */
async function explain(reason) {
  const finding = reason === "redirect" ? ((await isIconThere()) ? "moved" : "unsure") : reason;
  const saves = Object.values(await store.read().catch(() => ({}))).flatMap(Object.values);
  const hasFiles = (await store.gamesWithFiles().catch(() => [])).length > 0;
  const hasProgress = hasFiles || saves.some((text) => metadataOf(text).summary !== "");
  if (finding !== "unsure" && !hasProgress) return choose("unregister");
  byId("heading").textContent = say(finding);
  byId("explanation").textContent = say(`${finding}_why`);
  byId("back-up").onclick = async () => {
    byId("backup-message").textContent = await backUp(store);
  };
  byId("go-on").onclick = () => choose("follow");
  byId("play-copy").onclick = () => choose("copy");
  for (const id of hasProgress ? ["unexpected", "take-along", "back-up"] : ["unexpected"]) reveal(id);
}

const { reason = "" } = document.documentElement.dataset;
if (reason === "offline") {
  const { language, words } = waitingWords(location.pathname.match(/games\/([\w-]+)(\/[^/]*)?$/)?.[1] ?? "");
  byId("waiting").lang = language;
  for (const name of ["no_connection", "waiting", "hub"]) byId(`say-${name}`).textContent = words[name];
  reveal("waiting");
  whenHostIsUp().then(() => location.reload());
} else {
  explain(reason);
}
