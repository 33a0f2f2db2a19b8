// The entry of every game's page.

import { begin, misplaced, openSource } from "edition";
import { boot } from "./loader/boot.js";
import { forgetSuspects } from "./loader/downloads.js";
import { isSupported } from "./loader/requirements.js";
import { fail, watchStartUp } from "./loader/screens.js";
import { savesFolder } from "./page.js";
import { askToKeepSaves } from "./saves/persistence.js";
import { storeAt } from "./saves/store.js";

begin();
watchStartUp(forgetSuspects);
if (misplaced) fail("from_disk");
else if (!isSupported()) fail("no_wasm");
else boot(openSource).catch((error) => fail("crashed", error));

// Firefox puts the question to the player, and its prompt would stay up during play.
if (!navigator.userAgent.includes("Firefox/")) {
  askToKeepSaves(storeAt(savesFolder));
  addEventListener("pagehide", () => askToKeepSaves(storeAt(savesFolder)));
}
