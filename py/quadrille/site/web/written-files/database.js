// A game's records and their blocks in IndexedDB. `game` is the prefix of that game's saves.

import { blocksOf, changedKeys, fromText, toText } from "./records.js";

/**
 * @typedef {object} Stored
 * @property {number} revision Another after each write, and 0 before the first.
 * @property {import("./records.js").Records} records
 */

const OPEN_TIMEOUT_SECONDS = 8;
const STORES = ["revisions", "records", "blocks"];

/** @type {IDBDatabase | undefined} */
let database;
/** @type {BroadcastChannel | undefined} It names the game of each write to other tabs. */
let channel;
let writeListener = (/** @type {string} */ _game) => {};

/** @type {<T>(request: IDBRequest<T>) => Promise<T>} */
const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** A browser may never answer, and a game must start all the same. A busy page is no reason to give up. */
async function timeOut() {
  for (let tick = 0; tick < OPEN_TIMEOUT_SECONDS; tick++)
    await new Promise((resolve) => setTimeout(resolve, 1000));
  throw new Error("the database does not answer");
}

async function open() {
  const request = indexedDB.open("quadrille-files", 1);
  request.onupgradeneeded = () => {
    const [revisions] = STORES.map((name) => request.result.createObjectStore(name));
    revisions.createIndex("game", "game", { unique: true });
  };
  const opened = /** @type {IDBDatabase} */ (await Promise.race([resultOf(request), timeOut()]));
  opened.onclose = opened.onversionchange = () => {
    opened.close();
    database = undefined;
  };
  channel ??= new BroadcastChannel("quadrille-files");
  channel.onmessage = ({ data }) => writeListener(data);
  return opened;
}

/** @param {IDBTransactionMode} mode */
function begin(mode) {
  const transaction = /** @type {IDBDatabase} */ (database).transaction(STORES, mode);
  const [revisions, records, blocks] = STORES.map((name) => transaction.objectStore(name));
  return { transaction, revisions, records, blocks };
}

/**
 * @param {string} game
 * @param {Stored["records"]} [known] Their blocks need not be read again.
 * @returns {Promise<Stored>}
 */
export async function read(game, known = new Map()) {
  database ??= await open();
  const { revisions, records, blocks } = begin("readonly");
  const range = IDBKeyRange.bound([game], [game, []]);
  /** @type {(store: IDBObjectStore) => Promise<any[]>} */
  const namesIn = async (store) =>
    /** @type {any[][]} */ (await resultOf(store.getAllKeys(range))).map(([, name]) => name);
  const [[revision = 0], keys, hashes, texts] = await Promise.all([
    namesIn(revisions),
    namesIn(records),
    namesIn(blocks),
    resultOf(records.getAll(range)),
  ]);
  /** @type {Map<string, any>} */
  const loaded = blocksOf(known.values());
  /** @param {string} hash */
  const load = async (hash) => loaded.set(hash, { hash, bytes: await resultOf(blocks.get([game, hash])) });
  await Promise.all(hashes.filter((hash) => !loaded.has(hash)).map(load));
  const sets = texts.map((text) => fromText(text, (hash) => loaded.get(hash)));
  return { revision, records: new Map(keys.map((key, place) => [key, sets[place]])) };
}

/** The `game` of each game that has records. */
export async function listGames() {
  database ??= await open();
  const keys = /** @type {string[][]} */ (await resultOf(begin("readonly").records.getAllKeys()));
  return [...new Set(keys.map(([game]) => game))];
}

/** @type {(records: Stored["records"]) => Stored} */
export const newRevision = (records) => ({ revision: 1 + Math.random(), records });

/** @param {(game: string) => void} listener */
export function onWriteElsewhere(listener) {
  writeListener = listener;
}

/**
 * Stores the difference, whole or not at all. It fails unless `before` is what is stored.
 * It reads nothing and commits at once, so it needs nothing more of a page that is busy or closing.
 * @param {string} game
 * @param {Stored} before
 * @param {Stored} after
 */
export async function write(game, before, after) {
  if (!before.revision) {
    // Apart from the rest, so that if this write fails, any that builds on it fails too.
    const first = begin("readwrite");
    first.revisions.add({ game }, [game, 0]);
    first.transaction.commit();
  }
  const { transaction, revisions, records, blocks } = begin("readwrite");
  try {
    // If another revision is there, it stays, and the unique index refuses ours.
    revisions.delete([game, before.revision]);
    revisions.add({ game }, [game, after.revision]);
    for (const key of changedKeys(before.records, after.records)) {
      if (after.records.has(key)) records.put(toText(after.records.get(key)), [game, key]);
      else records.delete([game, key]);
    }
    const [had, needed] = [blocksOf(before.records.values()), blocksOf(after.records.values())];
    for (const hash of had.keys()) if (!needed.has(hash)) blocks.delete([game, hash]);
    for (const { hash, bytes } of needed.values()) if (!had.has(hash)) blocks.put(bytes, [game, hash]);
    transaction.commit();
  } catch (error) {
    transaction.abort(); // or it would commit what it has so far
    throw error;
  }
  await new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => {
      reject(transaction.error);
      // Chrome frees the room that a failed write took at the next commit, and allows only one that adds nothing.
      if (database) begin("readwrite").blocks.delete([]);
    };
  });
  channel?.postMessage(game);
}
