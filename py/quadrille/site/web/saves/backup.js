// The backup file, and what restoring one adds to storage. docs/saves.md describes both.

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
  const stored = new Map(Object.entries(present));
  /** @type {[string, string][]} */
  const added = [];
  for (const name of Object.keys(incoming).sort()) {
    const text = incoming[name];
    const [, slot, shelf = "restored", number] =
      name.match(/^(.*?)(?::(earlier|restored|unreadable):(\d{1,15}))?$/s) ?? [];
    const isThere = [...stored].some(
      ([other, held]) => held === text && (other === slot || other.startsWith(`${slot}:${shelf}:`)),
    );
    if (isThere) continue;
    let next = shelf === "restored" ? now : Number(number);
    let free = shelf === "restored" ? slot : name;
    while (stored.has(free)) free = `${slot}:${shelf}:${next++}`;
    stored.set(free, text);
    added.push([free, text]);
  }
  return Object.fromEntries(added);
}
