// Makes what a game writes last from one visit to the next. Start reading this folder here: this
// file connects the page's events to the state, which state.js and copies.js decide about.

import { hideErrorBanner, showErrorBanner } from "../loader/error-banners.js";
import { byId, page, savesFolder } from "../page.js";
import { prefixOf } from "../saves/keys.js";
import { storeAt, textsOf } from "../saves/store.js";
import { useCopy, usePublished, without } from "./copies.js";
import { onWriteElsewhere } from "./database.js";
import { announce, connectDialog, dialog, downloadCopy, drawDialog, phrase } from "./dialog.js";
import { mountDisk } from "./disk.js";
import { formatNames, setsAt } from "./file-sets.js";
import { addFormat1 } from "./format-1.js";
import { watchFolder } from "./python-folder.js";
import { areLoaded, filesInUse, newState, unstorableFiles } from "./state.js";
import { openStore } from "./store.js";

const RETRY_MS = 10_000;

const slug = page.slug ?? "";
const game = prefixOf(savesFolder, slug);
const state = newState();
const store = openStore(game, state, draw);
/** @type {import("./disk.js").Disk | undefined} */
let disk;
let warning = "";

function save() {
  if (state.mode !== "suspended") disk?.save();
  // Only now, since the listener can keep a page out of the back/forward cache.
  if (state.fileSets.size) addEventListener("beforeunload", beforeUnload);
  return store.write();
}

/** For when the page may not get another turn. */
function saveNow() {
  save();
  return store.writeJournal();
}

/** @param {Event} event While the browser asks the player, a large write can finish. */
function beforeUnload(event) {
  if (!saveNow() && !state.isBlocked) event.preventDefault();
}

/** Reads the stored files. It needs no Python, and never fails. */
export async function loadWrittenFiles() {
  connectDialog({
    use: chooseCopy,
    download: (key) => readCopy(key).then(downloadCopy),
    remove,
    choosePublished,
  });
  Object.assign(dialog, { onRestored }); // for extras/backup-alone.js, which is bundled apart
  onWriteElsewhere(game, () => state.mode === "behind" || store.read());
  // A tab that was frozen has not heard of others' writes.
  document.addEventListener("visibilitychange", () => (document.hidden ? saveNow() : store.read()));
  addEventListener("pagehide", saveNow);
  addEventListener("taken-over", stop);
  setInterval(retry, RETRY_MS);
  await store.read();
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
    // The folder is scanned once Python has paused, and the database has caught up.
    const folder = watchFolder(pyodide, lazyFiles, () => store.settled().then(save));
    disk = mountDisk(state, folder, () => textsOf(game), announce);
    disk.checkAgainstPublished();
    disk.start();
    save();
  }
  return { disk, save: () => void save(), saveNow }; // a promise would make Python import asyncio
}

async function migrate() {
  const saves = storeAt(savesFolder);
  const texts = await saves.read().catch(() => null);
  const { fileSets, names, replacing } = addFormat1(state.fileSets, texts?.[slug] ?? {});
  if (!names.length) return;
  state.fileSets = fileSets;
  announce("files_from_old_tab", replacing);
  await store.write();
  if (!unstorableFiles(state).length) await saves.remove(slug, names);
}

function draw() {
  drawDialog(state.fileSets, formatNames(filesInUse(state).values()) !== "");
  // A plain program cancels the event, and stops. See programs/one-tab.js.
  const isBehind =
    state.mode === "behind" && dispatchEvent(new Event("files-changed-elsewhere", { cancelable: true }));
  const refused = unstorableFiles(state);
  const problem =
    formatNames(refused) && phrase(state.isBlocked ? "files_blocked" : "files_too_large", refused);
  const latest = problem || (isBehind ? phrase("files_behind") : "");
  if (latest !== warning) hideErrorBanner(warning);
  if (latest) showErrorBanner(latest);
  warning = latest;
}

function retry() {
  state.sizeLimit = Infinity;
  store.write();
}

function stop() {
  disk?.suspend();
  store.write();
}

/** @param {string} key */
async function readCopy(key) {
  await store.read(key);
  return setsAt(state.fileSets, [key]).find((copy) => areLoaded([copy]));
}

/** @param {string} key */
function remove(key) {
  state.fileSets = without(state.fileSets, [key]);
  retry();
}

/** @param {string} key */
async function chooseCopy(key) {
  stop();
  if (await readCopy(key)) state.fileSets = useCopy(state.fileSets, key, Date.now());
  restart();
}

function choosePublished() {
  stop();
  state.fileSets = usePublished(state.fileSets, filesInUse(state));
  restart({ isPublished: true });
}

/** @param {boolean} hasChangedFiles */
async function onRestored(hasChangedFiles) {
  if (hasChangedFiles) stop();
  await store.read();
  if (!hasChangedFiles) return;
  // A reload would take away the message that says what was restored, unless the player has closed it.
  const earlier = byId("shell-earlier");
  if (earlier.hasAttribute("open")) earlier.addEventListener("close", restart, { once: true });
  else restart();
}

/** The game may hold what it read from the old files. A plain program cancels the event, and restarts itself. */
async function restart(/** @type {any} */ { isPublished = false } = {}) {
  disk?.checkAgainstPublished();
  await store.write();
  dialog.close();
  const event = new CustomEvent("files-replaced", { cancelable: true, detail: isPublished });
  if (byId("failure").hasAttribute("open") || dispatchEvent(event)) location.reload();
}
