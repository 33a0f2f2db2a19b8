// A browser may drop a database write that is under way as the page unloads. Such changes wait in
// the tab's session storage, which is written at once and takes no room from saves.

import { fromBase64, makeBlock, toBase64 } from "./content.js";
import { blocksOf, changedKeys, fromText, setOrDelete, toText } from "./records.js";

/** @typedef {import("./records.js").Records} Records */
/** @typedef {import("./database.js").Stored} Stored */

/**
 * @param {string} game
 * @param {Stored[]} possible What the database may turn out to hold.
 * @param {Records} wanted
 */
export function writeJournal(game, possible, wanted) {
  const keys = new Set(possible.flatMap(({ records }) => changedKeys(records, wanted)));
  if (!keys.size) return;
  const stored = possible.map(({ records }) => blocksOf(records.values()));
  const blocks = [...blocksOf(wanted.values()).values()].filter(({ hash }) =>
    stored.some((one) => !one.has(hash)),
  );
  try {
    sessionStorage[`${game}journal`] = JSON.stringify({
      revisions: possible.map(({ revision }) => revision),
      texts: [...keys].map((key) => [key, wanted.has(key) && toText(wanted.get(key))]),
      blocks: blocks.map(({ bytes }) => toBase64(bytes)),
    });
  } catch {
    // It is denied or too small. The database's own write may yet finish.
  }
}

/**
 * The stored records with the journal's changes, unless something else has been stored since.
 * @type {(game: string, stored: Stored) => Records}
 */
export function takeJournal(game, stored) {
  try {
    const { revisions, texts, blocks } = JSON.parse(sessionStorage[`${game}journal`]);
    sessionStorage.removeItem(`${game}journal`);
    if (!revisions.includes(stored.revision)) return stored.records;
    /** @type {Map<string, any>} */
    const known = blocksOf(stored.records.values());
    for (const block of blocks.map(fromBase64).map(makeBlock)) known.set(block.hash, block);
    const records = new Map(stored.records);
    for (const [key, text] of texts)
      setOrDelete(records, key, text && fromText(text, (hash) => known.get(hash)));
    return records;
  } catch {
    return stored.records; // there is none
  }
}
