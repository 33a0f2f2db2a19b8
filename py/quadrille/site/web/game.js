// The entry of every game's page.

import { begin, misplaced, openSource } from "edition";
import { takeOver } from "./hub/baton.js";
import { isLineUp } from "./line.js";
import { boot, startPython } from "./loader/boot.js";
import { isSupported } from "./loader/requirements.js";
import { forgetSuspects } from "./loader/retry.js";
import { fail, watchStartUp } from "./loader/screens.js";
import { savesFolder } from "./page.js";
import { askToKeepSaves } from "./saves/persistence.js";
import { storeAt } from "./saves/store.js";

const handed = takeOver();
let python = handed;

async function start() {
  python ??= await startPython(openSource);
  await boot(python);
}

/** @param {Error & { isDownload?: boolean }} error */
async function giveUp(error) {
  if (handed && (await isLineUp()))
    location.reload(); // as if the link had simply been followed
  else fail(error.isDownload ? "failed" : "crashed", error);
}

begin(() => python?.downloads.inHand ?? new Map());
watchStartUp(() => forgetSuspects(python?.downloads.suspects() ?? []));
if (misplaced) fail("from_disk");
else if (!isSupported()) fail("no_wasm");
else start().catch(giveUp);

// Firefox puts the question to the player, and its prompt would stay up during play.
if (!navigator.userAgent.includes("Firefox/")) {
  askToKeepSaves(storeAt(savesFolder));
  addEventListener("pagehide", () => askToKeepSaves(storeAt(savesFolder)));
}
