// Keeps Python's working folder and the store in step. quadrille/programs/files.py documents what a
// console program's replay calls here.

import { hashText, makeContent } from "./content.js";
import { entriesFromTable } from "./format-1.js";
import { HOME, watchFolder } from "./python-folder.js";
import {
  entriesOf,
  groupByFile,
  idOf,
  joinSets,
  keyOf,
  keysWithOtherContent,
  linkOf,
  ofKind,
  overwrite,
  setOrDelete,
  withoutLink,
} from "./records.js";

/** @typedef {import("./records.js").Records} Records */

const DELETED = makeContent("deleted");
const FLUSH_EVERY_MS = 1000;

/**
 * What the folder holds now counts as published.
 * @param {import("./store.js").Store} store
 * @param {any} FS
 * @param {import("./python-folder.js").LazyFile[]} lazyFiles
 * @param {(files: { fd: number }[]) => void} flush Has Python write out what it has buffered for them.
 * @param {() => string[]} savedTexts The game's saves, which name the snapshots that are needed.
 */
export function mountDisk(store, FS, lazyFiles, flush, savedTexts) {
  const folder = watchFolder(FS, lazyFiles, saveSoon);
  const published = folder.list();
  const publishedIds = new Map(
    [...published.keys()].map((path) => [path, published.get(folder.resolve(path))?.id]),
  );
  /** @param {string} path */
  const publishedId = (path) => publishedIds.get(withoutLink(path)) ?? "";

  let link = ""; // what the stored paths of a linked game begin with
  let writer = ""; // the step of a recorded program
  /** @type {"storing" | "preempted" | "suspended"} */
  let mode = "storing";
  /** @type {Records} The folder, when it was last stored or loaded. */
  let synced = new Map();
  /** @type {Records} The versions that the program began with, or wrote itself. */
  let baseVersions = new Map();
  /** @type {Records} The snapshots of the present run, which no save may name yet. */
  let snapshots = new Map();
  let hasWritten = false;
  let isDue = false;
  let flushTimer = 0;

  const openForWriting = () => folder.openFiles().filter((file) => file.isWrite);
  /** @param {{ path: string }} file */
  const keyOfOpen = (file) => keyOf(link + file.path.slice(HOME.length));
  const stored = () => new Map([...ofKind(store.records, "file")].filter(([key]) => linkOf(key) === link));

  /** How the folder differs from what was published. */
  function scan() {
    const present = folder.list();
    const entries = [];
    for (const path of new Set([...published.keys(), ...present.keys()])) {
      const content = present.get(path) ?? DELETED;
      if (content.id !== published.get(path)?.id)
        entries.push({ ...content, path: link + path, base: publishedId(path) });
    }
    return groupByFile({ entries, time: Date.now(), writer });
  }

  function flushAndScan() {
    if (hasWritten && mode !== "preempted") flush(openForWriting());
    return scan();
  }

  function saveSoon() {
    hasWritten = true;
    if (isDue) return;
    isDue = true;
    // Once Python has paused, and the database has caught up.
    store.settled().then(save);
  }

  function save() {
    if (mode === "suspended") {
      isDue = false;
      return;
    }
    const open = openForWriting();
    clearTimeout(flushTimer);
    if (open.length) flushTimer = setTimeout(saveSoon, FLUSH_EVERY_MS); // a buffered write makes no sign
    const now = flushAndScan();
    isDue = false; // only now, so that what a flush writes asks for no other save
    const changed = keysWithOtherContent(synced, now);
    const isHalfWritten = mode === "preempted" && open.some((file) => changed.includes(keyOfOpen(file)));
    if (!changed.length || isHalfWritten) return;
    const records = new Map(store.records);
    for (const key of changed) {
      overwrite(records, key, now.get(key), baseVersions.get(key));
      setOrDelete(baseVersions, key, now.get(key));
    }
    synced = now;
    store.update(records);
  }

  /**
   * Makes the folder hold `wanted` at `keys`, and tells whether that changed it.
   * @type {(wanted: Records, keys: string[]) => boolean}
   */
  function load(wanted, keys) {
    const before = synced;
    const changes = new Map();
    for (const key of keys) {
      for (const { path } of synced.get(key)?.entries ?? [])
        changes.set(withoutLink(path), [published.get(withoutLink(path)) ?? DELETED]);
      for (const entry of wanted.get(key)?.entries ?? [])
        changes.set(withoutLink(entry.path), [entry, wanted.get(key)?.time]);
    }
    const paths = [...changes.keys()].sort();
    // Deletions come first, from the inside out, as a file may take a folder's place.
    const deleted = paths.filter((path) => changes.get(path)[0].kind === "deleted").reverse();
    for (const path of new Set([...deleted, ...paths])) {
      const [content, time] = changes.get(path);
      try {
        folder.put(path, content, time);
      } catch (error) {
        console.warn(`${path} could not be put in place.`, error); // it stays stored
      }
    }
    synced = scan();
    return keysWithOtherContent(before, synced).length > 0;
  }

  /** Loads what others have stored, and tells whether there was any. */
  function loadOthersChanges() {
    const wanted = stored();
    const openKeys = folder.openFiles().map(keyOfOpen);
    /** @param {string} key An open database would not survive a change to its journal. */
    const isInUse = (key) =>
      openKeys.includes(key) && [synced, wanted].some((one) => /-(journal|wal)\//.test(idOf(one.get(key))));
    /** @param {string} key A replay has gone back to before this was written, and will write it again. */
    const isOwn = (key) => writer !== "" && wanted.get(key)?.writer === writer;
    const keys = keysWithOtherContent(synced, wanted).filter((key) => !isInUse(key) && !isOwn(key));
    return keys.length > 0 && load(wanted, keys);
  }

  /** @param {Records} wanted */
  function loadAll(wanted) {
    synced = flushAndScan();
    load(wanted, keysWithOtherContent(synced, wanted));
    baseVersions = new Map(wanted);
  }

  /** @param {import("./records.js").Entry[]} entries */
  function addSnapshot(entries) {
    if (!entries.length) return "";
    const snapshot = {
      entries: entries.map((entry) => ({ ...entry, path: withoutLink(entry.path) })),
      time: 0,
    };
    const name = hashText(idOf(snapshot));
    snapshots.set(`snapshot:${name}`, snapshot);
    const [records, texts] = [new Map([...snapshots, ...store.records]), savedTexts()];
    for (const key of ofKind(records, "snapshot").keys()) {
      const isNamed = texts.some((text) => text.includes(key.slice("snapshot:".length)));
      if (!isNamed && !snapshots.has(key)) records.delete(key);
    }
    store.update(records);
    return name;
  }

  /** @param {string} name */
  function findSnapshot(name) {
    const snapshot = name ? store.records.get(`snapshot:${name}`) : joinSets([]);
    const entries = snapshot?.entries.map((entry) => ({ ...entry, path: link + entry.path }));
    return entries && groupByFile({ entries, time: 0 });
  }

  return {
    publishedId,
    save,
    stored,
    /** After the database has been read. A recorded program gets the changes at `beginStep`. */
    onStoreRead() {
      store.records = new Map([...snapshots, ...store.records]); // another tab may have dropped them
      if (mode !== "storing" || writer) return;
      save();
      loadOthersChanges();
    },
    /** The player is about to replace the files. Nothing more is stored until `start` or `resume`. */
    stop() {
      save();
      mode = "suspended";
      // What the program has open is unlinked, so that closing it later spoils nothing.
      for (const file of openForWriting()) folder.remove(file.path.slice(HOME.length));
    },
    /** @param {string} name */
    useLink(name) {
      loadAll(new Map());
      link = name && `:${name}/`;
    },
    start(step = "") {
      save();
      [mode, writer, snapshots] = ["storing", step, new Map()];
      loadAll(stored());
    },
    snapshot: () => addSnapshot(entriesOf(flushAndScan().values())),
    /** @param {string} table */
    importTable: (table) => addSnapshot(entriesFromTable(table)),
    /** @param {string} name */
    loadSnapshot(name) {
      save();
      const snapshot = findSnapshot(name);
      mode = "suspended";
      loadAll(snapshot ?? stored());
      return snapshot !== undefined;
    },
    /** @param {string} step */
    resume(step) {
      [mode, writer] = ["storing", step];
      synced = flushAndScan();
      baseVersions = new Map([...synced, ...[...stored()].filter(([, set]) => set.writer === step)]);
      return loadOthersChanges();
    },
    /** @param {string} step */
    beginStep(step) {
      save();
      writer = step;
      return loadOthersChanges();
    },
    /** @param {boolean} isPreempted */
    setPreempted(isPreempted) {
      if (mode !== "suspended") mode = isPreempted ? "preempted" : "storing";
    },
  };
}

/** @typedef {ReturnType<typeof mountDisk>} Disk */
