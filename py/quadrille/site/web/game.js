// The entry of every game's page.

import { afterLoad, begin, misplaced } from "edition";
import { isHostUp } from "./connection.js";
import { takeOver } from "./hub/taking-over.js";
import { loadGame } from "./loader/load-game.js";
import { watchMedia } from "./loader/missing-media.js";
import { isSupported } from "./loader/requirements.js";
import { fail, watchStartUp } from "./loader/screens.js";
import { page, savesFolder } from "./page.js";
import { askToKeepSaves } from "./saves/persistence.js";
import { storeAt } from "./saves/store.js";

const handed = takeOver();

/** @param {Error & { isDownload?: boolean }} error */
async function giveUp(error) {
  if (handed && (await isHostUp()))
    location.reload(); // as if the link had simply been followed
  else fail(error.isDownload ? "failed" : "crashed", error);
}

// The policy refuses a style or a script that a host has altered. See game.html.
if (document.querySelector("style")?.sheet) document.getElementById("shell-altered")?.remove();
begin();
watchStartUp();
if (!page.isStock) watchMedia(); // whose own scripts have run before ours, and may have plans
if (misplaced) fail("from_disk");
else if (!isSupported()) fail("no_wasm");
else loadGame(handed).then(afterLoad, giveUp);

// Firefox puts the question to the player, and its prompt would stay up during play.
if (!navigator.userAgent.includes("Firefox/")) {
  askToKeepSaves(storeAt(savesFolder));
  addEventListener("pagehide", () => askToKeepSaves(storeAt(savesFolder)));
}
