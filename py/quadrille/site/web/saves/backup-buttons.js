// "Back up progress" and "Restore progress": on the hub, or in a game that has none.

import { byId, page, say } from "../page.js";
import { pack } from "../written-files/backup.js";
import { BadBackup, toFile } from "./backup.js";
import { restoreBackup } from "./restore.js";

/** @typedef {import("./store.js").Store} Store */
/** @typedef {import("./restore.js").Outcome} Outcome */

/** @param {Store} store */
export async function backUp(store) {
  const games = await store.read();
  /** @type {import("./backup.js").Backup["files"]} */
  const files = {};
  let warning = ""; // files that are out of reach must not keep the saves from a backup
  try {
    for (const slug of await store.gamesWithFiles())
      files[slug] = pack((await store.readFiles(slug)).records);
  } catch {
    warning = say("files_left_out");
  }
  if (!Object.keys({ ...games, ...files }).length) return say("nothing_to_back_up");
  const file = toFile({ games, files }, page.name);
  Object.assign(document.createElement("a"), {
    href: URL.createObjectURL(file),
    download: file.name,
  }).click();
  return `${say("backed_up", { file: file.name })} ${warning}`.trim();
}

/** @param {Error} error */
function explain(error) {
  if (error instanceof BadBackup) return say(error.message);
  if (error.name === "QuotaExceededError") return say("storage_full");
  return say("storage_denied", { cause: error.message || error.name });
}

/**
 * @param {Store} store
 * @param {(hasChangedFiles?: boolean) => void} onRestored
 * @param {string} [prefix] Of the ids in backup.html.
 */
export function offerBackup(store, onRestored, prefix = "") {
  /** @param {string} id */
  const part = (id) => byId(prefix + id);
  if (!part("backup")) return; // an author's own hub may leave it out
  const chooser = /** @type {HTMLInputElement} */ (part("backup-file"));
  const useBackups = Object.assign(document.createElement("button"), {
    textContent: say("use_backup_files"),
  });

  /** @type {(work: Promise<Outcome>) => Promise<Outcome>} */
  async function report(work) {
    const message = part("backup-message");
    message.textContent = "";
    useBackups.remove();
    /** @type {Outcome} */
    const outcome = await work.catch((error) => ({ message: `${explain(error)} ${say("unchanged")}` }));
    const { useDeclined } = outcome;
    message.textContent = outcome.message;
    if (useDeclined) {
      useBackups.onclick = () => reportRestore(useDeclined());
      message.after(useBackups);
    }
    (useDeclined ? useBackups : message).scrollIntoView({ block: "nearest" });
    return outcome;
  }

  /** @param {Promise<Outcome>} work */
  const reportRestore = async (work) => onRestored((await report(work)).hasChangedFiles);

  part("backup").hidden = false;
  part("back-up").addEventListener("click", () => report(backUp(store).then((message) => ({ message }))));
  part("restore").addEventListener("click", () => chooser.click());
  chooser.addEventListener("change", async () => {
    const file = chooser.files?.[0];
    if (file) await reportRestore(restoreBackup(store, file));
    chooser.value = ""; // or choosing the same file again would do nothing
  });
}
