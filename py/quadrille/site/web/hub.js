// The hub's entry.

import { begin, misplaced, openStore } from "edition";
import { reveal } from "./page.js";
import { offerBackup } from "./saves/backup-buttons.js";
import { showProgress } from "./saves/cards.js";
import { askToKeepSaves } from "./saves/persistence.js";

begin();
if (misplaced) {
  reveal("from-disk");
} else {
  const store = openStore();
  const refresh = () => {
    showProgress(store);
    askToKeepSaves(store);
  };
  offerBackup(store, refresh);
  refresh();
  addEventListener("pageshow", (event) => event.persisted && refresh());
  addEventListener("storage", () => showProgress(store));
}
