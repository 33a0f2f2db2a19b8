// The entry of every game's page.

import { afterLoad, beforeLoad, init, isOpenedFromDisk } from "edition";
import { isHostUp } from "./connection.js";
import { takePython } from "./hub/shared-python.js";
import { adaptToFrame, isSandboxed } from "./loader/framed.js";
import { loadGame } from "./loader/load-game.js";
import { watchMedia } from "./loader/missing-media.js";
import { isSupported } from "./loader/requirements.js";
import { fail, watchErrors } from "./loader/screens.js";
import { page, savesFolder } from "./page.js";
import { askToKeepSaves } from "./saves/persistence.js";
import { storeAt } from "./saves/store.js";

const handOver = takePython();

/** @param {Error & { isDownload?: boolean }} error */
async function onLoadError(error) {
  if (handOver && (await isHostUp()))
    location.reload(); // as if the link had simply been followed
  else if (isSandboxed && error.isDownload) fail("sandboxed", error);
  else fail(error.isDownload ? "failed" : "crashed", error);
}

/** Firefox puts the question to the player, and its prompt would stay up during play. */
function keepSaves() {
  if (!navigator.userAgent.includes("Firefox/")) askToKeepSaves(storeAt(savesFolder));
}

// The policy refuses a style or a script that a host has altered. See game.html.
if (document.querySelector("style")?.sheet) document.getElementById("shell-altered")?.remove();
init();
watchErrors();
adaptToFrame(Boolean(handOver));
if (!page.isStock) watchMedia(); // a stock page's scripts ran before ours, and may handle such errors
if (isOpenedFromDisk) fail("from_disk");
else if (!isSupported()) fail("no_wasm");
else
  beforeLoad()
    .then(() => loadGame(handOver))
    .then(afterLoad, onLoadError)
    .then(keepSaves);

addEventListener("pagehide", keepSaves);
