// What is stored of a game's files, and every decision about which version is in use. Nothing here
// touches storage or a page. docs/saves.md gives the rules.

import { hashText, lengthOf, makeContent } from "./content.js";

/** @typedef {import("./content.js").Block} Block */
/** @typedef {import("./content.js").Content} Content */
/**
 * A path that differs from what was published. `base` is the id of the published content that it
 * was made from: "" if there was none, and null if that is not known.
 * @typedef {Content & { path: string, base: string | null }} Entry
 */
/**
 * @typedef {object} FileSet
 * @property {Entry[]} entries
 * @property {number} time When it was last written, or 0 if that is not known.
 * @property {string} [writer] The step of a console program that wrote it.
 * @property {"updated" | "backup" | "replaced" | "concurrent"} [reason] Why a copy is not in use.
 */
/**
 * By key: "file:<path>" is in use, "copy:<hash>" has been set aside, and "snapshot:<hash>" is what
 * a replay starts from.
 * @typedef {Map<string, FileSet>} Records
 */

const MOST_NAMES = 4;
const MOST_CONCURRENT_COPIES = 5; // of one file, as two tabs may take turns for hours

/**
 * SQLite's journal and a shelf's index make sense only with their data, so they share its record.
 * @param {string} path
 */
export const keyOf = (path) => `file:${path.replace(/-(journal|wal)$/, "").replace(/\.dir$/, ".dat")}`;

// A linked game has files of its own, whose paths begin like ":link:7:any/".
const LINK = /:link:[^/]*\//;

/** @param {string} pathOrKey */
export const linkOf = (pathOrKey) => pathOrKey.match(LINK)?.[0] ?? "";

/** @param {string} path */
export const withoutLink = (path) => path.replace(LINK, "");

/** @param {FileSet} [set] */
export const idOf = (set) => (set?.entries ?? []).map(({ path, id }) => `${path}/${id}`).join();

/** @type {(records: Records, kind: "file" | "copy" | "snapshot") => Records} */
export const ofKind = (records, kind) => new Map([...records].filter(([key]) => key.startsWith(kind)));

/** @type {(...maps: Map<string, unknown>[]) => string[]} */
const keysOf = (...maps) => [...new Set(maps.flatMap((map) => [...map.keys()]))].sort();

/** @type {(a: Records, b: Records) => string[]} The keys at which they hold different contents. */
export const keysWithOtherContent = (a, b) =>
  keysOf(a, b).filter((key) => idOf(a.get(key)) !== idOf(b.get(key)));

/** @type {(a: Records, b: Records) => string[]} The same, counting times and the like too. */
export const changedKeys = (a, b) =>
  keysOf(a, b).filter((key) => a.get(key) !== b.get(key) && toText(a.get(key)) !== toText(b.get(key)));

/** @type {(records: Records, key: string, set?: FileSet) => unknown} */
export const setOrDelete = (records, key, set) => (set ? records.set(key, set) : records.delete(key));

/** @type {(sets: Iterable<FileSet>) => Entry[]} */
export const entriesOf = (sets) => [...sets].flatMap((set) => set.entries);

/** @type {(sets: Iterable<FileSet>) => Map<string, Block>} */
export const blocksOf = (sets) =>
  new Map(entriesOf(sets).flatMap(({ blocks }) => blocks.map((block) => [block.hash, block])));

/** @type {(sets: Iterable<FileSet>) => string[]} As a player would know them. */
export function namesOf(sets) {
  const files = entriesOf(sets).filter(({ kind }) => kind !== "folder");
  return [
    ...new Set(files.map(({ path }) => keyOf(withoutLink(path)).replace(/^file:(games\/[^/]+\/)?/, ""))),
  ];
}

/** @param {FileSet[]} sets Their first few names, for a message. */
export function formatNames(sets) {
  const names = namesOf(sets);
  return (names.length > MOST_NAMES ? [...names.slice(0, MOST_NAMES), "…"] : names).join(", ");
}

/** @param {FileSet} [set] JSON, with each block's hash in its place. */
export function toText(set) {
  const entries = set?.entries.map(({ path, kind, base, blocks }) => ({
    path,
    kind,
    base,
    blocks: blocks.map(({ hash }) => hash),
  }));
  return JSON.stringify({ time: set?.time, writer: set?.writer, reason: set?.reason, entries });
}

/** @type {(text: string, blockFor: (hash: string) => Block) => FileSet} */
export function fromText(text, blockFor) {
  const set = JSON.parse(text);
  for (const entry of set.entries) Object.assign(entry, makeContent(entry.kind, entry.blocks.map(blockFor)));
  return set;
}

/** @param {FileSet} set One record for each file. */
export function groupByFile({ entries, time, writer }) {
  /** @type {Records} */
  const records = new Map();
  for (const entry of [...entries].sort((a, b) => (a.path < b.path ? -1 : 1))) {
    const key = keyOf(entry.path);
    records.set(key, { time, writer, entries: [...(records.get(key)?.entries ?? []), entry] });
  }
  return records;
}

/** @type {(sets: FileSet[]) => FileSet} */
export const joinSets = (sets) => ({
  entries: entriesOf(sets),
  time: sets.reduce((latest, set) => Math.max(latest, set.time), 0),
});

/**
 * Adds one copy of `sets` to `records`, and gives its key.
 * @param {Records} records
 * @param {(FileSet | undefined)[]} sets
 * @param {FileSet["reason"]} reason
 */
export function addCopy(records, sets, reason) {
  const copy = { ...joinSets(sets.filter((set) => set !== undefined)), reason };
  if (!namesOf([copy]).length) return "";
  const key = `copy:${hashText(idOf(copy))}`;
  if (!records.has(key)) records.set(key, copy);
  return key;
}

/**
 * Puts `set` in use. The version that it replaces is set aside, unless `set` was made from it.
 * @param {Records} records Changed in place.
 * @param {string} key
 * @param {FileSet | undefined} set
 * @param {FileSet | undefined} base
 */
export function overwrite(records, key, set, base) {
  const present = records.get(key);
  if (![idOf(base), idOf(set)].includes(idOf(present))) {
    const earlier = [...records]
      .filter(([, copy]) => copy.reason === "concurrent" && keyOf(copy.entries[0].path) === key)
      .sort(([, a], [, b]) => b.time - a.time);
    for (const [oldest] of earlier.slice(MOST_CONCURRENT_COPIES - 1)) records.delete(oldest);
    addCopy(records, [present], "concurrent");
  }
  setOrDelete(records, key, set);
}

/**
 * Makes our changes again on top of another tab's.
 * @type {(base: Records, ours: Records, theirs: Records) => Records}
 */
export function merge(base, ours, theirs) {
  const merged = new Map(theirs);
  for (const key of changedKeys(base, ours)) {
    const [before, after] = [base.get(key), ours.get(key)];
    if (!key.startsWith("file")) setOrDelete(merged, key, after);
    else if (idOf(after) !== idOf(before) || idOf(theirs.get(key)) === idOf(before))
      overwrite(merged, key, after, before);
  }
  return merged;
}

/**
 * Adds a backup's records. Of two versions of a file, the backup's is used only if it is known to
 * be the newer, and the other is set aside.
 * @param {Records} present
 * @param {Records} backup
 */
export function addRestored(present, backup) {
  const records = new Map([...backup, ...present]);
  const [used, replaced, declined] = /** @type {FileSet[][]} */ ([[], [], []]);
  for (const [key, set] of ofKind(backup, "file")) {
    const rival = present.get(key);
    if (idOf(rival) === idOf(set)) continue;
    if (!rival || (rival.time > 0 && set.time > rival.time)) {
      records.set(key, set);
      used.push(set);
      if (rival) replaced.push(rival);
    } else {
      declined.push(set);
    }
  }
  addCopy(records, replaced, "replaced");
  return { records, used, replaced, declined, declinedKey: addCopy(records, declined, "backup") };
}

/**
 * Swaps a copy with the files in use. The player has chosen it, so it now counts as the newest,
 * and as made for whatever is published.
 * @type {(present: Records, copyKey: string, now: number) => Records}
 */
export function useCopy(present, copyKey, now) {
  const entries = present.get(copyKey)?.entries ?? [];
  const chosen = groupByFile({ entries: entries.map((entry) => ({ ...entry, base: null })), time: now });
  const records = new Map([...present, ...chosen]);
  records.delete(copyKey);
  const replaced = keysWithOtherContent(present, records).filter((key) => chosen.has(key));
  addCopy(
    records,
    replaced.map((key) => present.get(key)),
    "replaced",
  );
  return records;
}

/** @type {(present: Records, inUse: Records) => Records} */
export function usePublished(present, inUse) {
  const records = new Map(present);
  for (const key of inUse.keys()) records.delete(key);
  addCopy(records, [...inUse.values()], "replaced");
  return records;
}

/**
 * Sets aside each file that was made from another version than is published now, since the new
 * code may not understand it.
 * @param {Records} present
 * @param {(path: string) => string} publishedId
 */
export function setAsideOutdated(present, publishedId) {
  const records = new Map(present);
  const outdated = [];
  for (const [key, set] of ofKind(present, "file")) {
    const entries = set.entries
      .filter(({ path, id }) => id !== publishedId(path))
      .map((entry) => ({ ...entry, base: entry.base ?? publishedId(entry.path) }));
    const isOutdated = entries.some(({ path, base }) => ![base, ""].includes(publishedId(path)));
    if (isOutdated) outdated.push(set);
    if (isOutdated || !entries.length) records.delete(key);
    else records.set(key, { ...set, entries });
  }
  addCopy(records, outdated, "updated");
  return { records, outdated };
}

/**
 * For each key that has changed, the bytes that storing it takes. The largest comes first.
 * @type {(stored: Records, wanted: Records) => { key: string, size: number }[]}
 */
export function roomNeeded(stored, wanted) {
  const present = blocksOf(stored.values());
  const needs = changedKeys(stored, wanted).map((key) => {
    const blocks = wanted.get(key)?.entries.flatMap((entry) => entry.blocks) ?? [];
    return { key, size: lengthOf(blocks.filter(({ hash }) => !present.has(hash))) };
  });
  return needs.sort((a, b) => b.size - a.size);
}
