// Written files in a backup. docs/saves.md gives the format.

import { BLOCK_SIZE, fromBase64, makeBlock, toBase64 } from "./content.js";
import { addFormat1, isInsideFolder } from "./format-1.js";
import { addRestored, blocksOf, fromText, keyOf, toText } from "./records.js";

/** @typedef {import("./records.js").Records} Records */
/** @typedef {{ records: Record<string, unknown>, blocks: Record<string, string> }} Packed */

const KINDS = ["file", "folder", "link", "deleted"];
const REASONS = ["updated", "backup", "replaced", "concurrent"];

/** @type {(records: Records) => Packed} */
export const pack = (records) => ({
  records: Object.fromEntries([...records].map(([key, set]) => [key, JSON.parse(toText(set))])),
  blocks: Object.fromEntries(
    [...blocksOf(records.values())].map(([hash, { bytes }]) => [hash, toBase64(bytes)]),
  ),
});

/** @type {(packed: Packed) => Records} Throws unless `pack` could have made it. */
export function unpack({ records, blocks }) {
  const decoded = new Map(Object.entries(blocks).map(([hash, text]) => [hash, makeBlock(fromBase64(text))]));
  /** @param {string} hash */
  function blockFor(hash) {
    const block = decoded.get(hash);
    if (block?.hash !== hash) throw new Error("a block is missing or damaged");
    return block;
  }
  return new Map(
    Object.entries(records).map(([key, value]) => {
      const set = fromText(JSON.stringify(value), blockFor);
      if (!isValid(key, set)) throw new Error(`${key} is damaged`);
      return [key, set];
    }),
  );
}

/** @type {(key: string, set: import("./records.js").FileSet) => boolean} */
function isValid(key, { entries, time, reason = "" }) {
  const areEntriesValid = entries.every(
    ({ path, kind, blocks }) =>
      typeof path === "string" &&
      isInsideFolder(path) &&
      KINDS.includes(kind) &&
      blocks.slice(0, -1).every(({ bytes }) => bytes.length === BLOCK_SIZE),
  );
  if (!areEntriesValid || !entries.length || !Number.isFinite(time)) return false;
  if (key.startsWith("copy:")) return REASONS.includes(reason);
  return key.startsWith("snapshot:") || entries.every(({ path }) => keyOf(path) === key);
}

/**
 * What a restore does to one game's files. On either side, some may still be in format 1 saves.
 * @typedef {{ records: Records, saves: Record<string, string> }} Side
 * @param {Side} present
 * @param {Side} backup
 */
export function planRestore(present, backup) {
  const incoming = addFormat1(backup.records, backup.saves);
  const before = addFormat1(present.records, present.saves).records;
  const plan = addRestored(before, incoming.records);
  return {
    ...plan,
    hasNewCopies: [...incoming.records.keys()].some((key) => key.startsWith("copy") && !before.has(key)),
    otherSaves: Object.fromEntries(
      Object.entries(backup.saves).filter(([name]) => !incoming.names.includes(name)),
    ),
  };
}
