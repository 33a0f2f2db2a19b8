// The backup file, and what restoring one adds to storage. docs/saves.md describes both.

import { homeOf, parseName, spell } from "./keys.js";
import { noteIn } from "./progress.js";

/** @typedef {import("./keys.js").Name} Name */
/** @typedef {import("./store.js").Saves} Saves */

const KIND = "quadrille-backup";
const FORMAT = 1;
const MAX_MEGABYTES = 10; // a browser stores five million characters

/** Its message is the phrase for what is wrong with the file. */
export class BadBackup extends Error {}

/**
 * @param {Saves} games
 * @param {string} [site]
 */
export function toFile(games, site) {
  const made = new Date().toISOString();
  const text = JSON.stringify({ kind: KIND, format: FORMAT, made, games }, null, 1);
  return new File([text], `${site}-progress-${made.slice(0, 10)}.json`, { type: "application/json" });
}

/** @param {unknown} value */
const isTable = (value) => value instanceof Object && !Array.isArray(value);

/**
 * @param {File} file
 * @returns {Promise<Saves>}
 */
export async function fromFile(file) {
  if (file.size > MAX_MEGABYTES * 1e6) {
    throw new BadBackup("too_large");
  }
  const text = await file.text().catch(() => {
    throw new BadBackup("unreadable");
  });
  if (!text.trim()) throw new BadBackup("empty");
  let backup;
  try {
    backup = JSON.parse(text);
  } catch {
    if (text.includes(KIND)) throw new BadBackup("cut_off");
  }
  if (backup?.kind !== KIND) throw new BadBackup("not_a_backup");
  if (backup.format > FORMAT) throw new BadBackup("newer");
  /** @param {object} texts */
  const holdsTexts = (texts) =>
    isTable(texts) && Object.values(texts).every((one) => typeof one === "string");
  if (backup.format !== FORMAT || !isTable(backup.games) || !Object.values(backup.games).every(holdsTexts)) {
    throw new BadBackup("malformed");
  }
  return backup.games;
}

/**
 * The keys to add for one game. A save whose place is taken waits beside it, because only the
 * game can check it and compare the two.
 * @param {Record<string, string>} present
 * @param {Record<string, string>} incoming
 * @param {number} now
 */
export function additions(present, incoming, now) {
  const taken = new Set(Object.keys(present));
  const contents = new Set();
  /** @type {Map<string, number>} For each slot, a number beyond any that waits there. */
  const turns = new Map();
  /** @type {(name: Name, shelf: string, text: string) => string} */
  const mark = (name, shelf, text) => JSON.stringify([homeOf(name), shelf, noteIn(text).content]);
  /** @type {(name: Name, text: string) => void} */
  const note = (name, text) => {
    contents.add(mark(name, name.shelf, text));
    if (name.shelf === "restored")
      turns.set(homeOf(name), Math.max(turns.get(homeOf(name)) ?? 0, name.number + 1));
  };
  for (const [name, text] of Object.entries(present)) note(parseName(name), text);

  /** @type {[string, string][]} */
  const added = [];
  const arrivals = Object.entries(incoming).map(([name, text]) => ({ name: parseName(name), text }));
  for (const { name, text } of arrivals.sort((a, b) => a.name.number - b.name.number)) {
    const shelf = name.shelf || "restored";
    if (contents.has(mark(name, "", text)) || contents.has(mark(name, shelf, text))) continue;
    // The clock may have been set back since the last restore.
    const turn = Math.max(now, turns.get(homeOf(name)) ?? 0);
    const place = { ...name, shelf, number: shelf === "restored" ? turn : name.number };
    if (shelf === "restored" && !taken.has(homeOf(name)) && !turns.has(homeOf(name))) place.shelf = "";
    while (taken.has(spell(place))) place.number++;
    taken.add(spell(place));
    note(place, text);
    added.push([spell(place), text]);
  }
  return Object.fromEntries(added);
}
