// Makes what a game writes last from one visit to the next. Start reading this folder here.

import { hideErrorBanner, showErrorBanner } from "../loader/error-banners.js";
import { byId, page, savesFolder } from "../page.js";
import { prefixOf } from "../saves/keys.js";
import { storeAt } from "../saves/store.js";
import { connectDialog, dialog, drawDialog, openDialog, phrase } from "./dialog.js";
import { addFormat1 } from "./format-1.js";
import { namesOf, ofKind, setAsideOutdated, useCopy, usePublished } from "./records.js";
import { openStore } from "./store.js";
import { mountDisk } from "./sync.js";

/** @typedef {import("./records.js").Records} Records */

const slug = page.slug ?? "";
const saves = storeAt(savesFolder);
const store = openStore(prefixOf(savesFolder, slug));

/** @type {import("./sync.js").Disk | undefined} */
let disk;
/** @type {(() => void) | undefined} A plain program's way to start again without a reload. */
let restartProgram;
let warning = "";

const save = () => disk?.save();
const filesInUse = () => disk?.stored() ?? ofKind(store.records, "file");
const hasFiles = () => namesOf(filesInUse().values()).length > 0;

/** Reads the stored files. It needs no Python, and never fails. */
export async function loadWrittenFiles() {
  store.onSettled = draw;
  store.onRead = () => disk?.onStoreRead();
  connectDialog(
    (key) => replaceFiles((records) => useCopy(records, key, Date.now())),
    () => replaceFiles((records) => usePublished(records, filesInUse())),
  );
  Object.assign(dialog, { onRestored }); // for extras/backup-alone.js, which is bundled apart
  addEventListener("pagehide", () => {
    store.setUnloading(true);
    save();
  });
  addEventListener("pageshow", ({ persisted }) => persisted && store.setUnloading(false));
  // A tab that was frozen has not heard of others' writes.
  document.addEventListener("visibilitychange", () => (document.hidden ? save() : store.reload()));
  await store.reload();
  await migrate();
}

/**
 * Puts the stored files in Python's working folder, once the published ones are there. Gives what
 * quadrille/programs/files.py needs.
 * @param {any} pyodide
 * @param {import("./python-folder.js").LazyFile[]} lazyFiles
 */
export function mountWrittenFiles(pyodide, lazyFiles) {
  if (!disk) {
    disk = mountDisk(store, pyodide.FS, lazyFiles, flusherFor(pyodide), savedTexts);
    checkAgainstPublished();
    disk.start();
  }
  return {
    ...disk,
    /** @param {boolean} isOffered */
    offerPublished(isOffered) {
      byId("use-published").hidden = !(isOffered && hasFiles());
    },
    /** @param {() => void} restart */
    onReplaced(restart) {
      restartProgram = restart;
    },
  };
}

/** @param {any} pyodide */
function flusherFor(pyodide) {
  /** @type {object[]} */
  let known = [];
  return (/** @type {object[]} */ files) => {
    try {
      pyodide.pyimport("_quadrille_flush").flush(files.some((file) => !known.includes(file)));
      known = files;
    } catch {
      // Python has stopped for good. What it had written out is still stored.
    }
  };
}

function savedTexts() {
  try {
    const prefix = prefixOf(savesFolder, slug);
    return Object.entries(localStorage).flatMap(([key, text]) => (key.startsWith(prefix) ? [text] : []));
  } catch {
    return []; // storage is denied
  }
}

async function migrate() {
  const texts = await saves.read().catch(() => null);
  const { records, names } = addFormat1(store.records, texts?.[slug] ?? {});
  if (!names.length) return;
  store.update(records);
  await store.settled();
  if (!store.unstored().length) await saves.remove(slug, names);
}

function checkAgainstPublished() {
  if (!disk) return;
  const { records, outdated } = setAsideOutdated(store.records, disk.publishedId);
  store.update(records);
  if (namesOf(outdated).length) openDialog(phrase("files_outdated", outdated));
}

function draw() {
  drawDialog(store.records, hasFiles());
  const files = store.unstored().flatMap((key) => (key.startsWith("file") && store.records.get(key)) || []);
  const latest = namesOf(files).length ? phrase("files_too_large", files) : "";
  if (latest !== warning) hideErrorBanner(warning);
  if (latest) showErrorBanner(latest);
  warning = latest;
  // It comes earlier than "pagehide", but can keep a page out of the back/forward cache.
  if (hasFiles()) addEventListener("beforeunload", save);
}

/** @param {(records: Records) => Records} change */
async function replaceFiles(change) {
  disk?.stop();
  store.update(change(store.records));
  dialog.close();
  await restart();
}

/** @param {boolean} hasChangedFiles */
async function onRestored(hasChangedFiles) {
  if (hasChangedFiles) disk?.stop();
  await store.reload();
  if (!hasChangedFiles) return;
  // A reload would take away the message that says what was restored.
  const backupDialog = /** @type {HTMLDialogElement} */ (byId("shell-earlier"));
  if (restartProgram || !backupDialog.open) await restart();
  else backupDialog.addEventListener("close", restart);
}

/** The game may hold what it read from the files that have been replaced. */
async function restart() {
  if (restartProgram && !byId("failure").hasAttribute("open")) {
    checkAgainstPublished();
    restartProgram();
  } else {
    await store.settled();
    location.reload();
  }
}
