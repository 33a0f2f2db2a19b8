// A game's file sets and their blocks in IndexedDB. `game` is the prefix of that game's saves.

import { listenToOtherTabs, tellOtherTabs } from "../other-tabs.js";
import { blocksOf, changedKeys, fromText, toText } from "./file-sets.js";
import { dropJournal, gamesWithJournals, withJournal } from "./journal.js";

/** @typedef {import("./file-sets.js").FileSets} FileSets */
/** @typedef {{ revision: number, fileSets: FileSets }} Stored Each write has its revision. Before any, it is 0. */
/** @typedef {Stored & { latest: FileSets }} Read `latest` has the journal's changes too. */

const NAME = "quadrille-files";
const STORES = ["revisions", "records", "blocks"];
const UNREAD = new Uint8Array();
const OPEN_TIMEOUT_SECONDS = 8;

/** Another tab has written since this one read. */
export class Conflict extends Error {}

/** @param {any} error */
export const isFull = (error) => error?.name === "QuotaExceededError";

/** @type {IDBDatabase | undefined} */
let connection;

/** @type {<T>(request: IDBRequest<T>) => Promise<T>} */
const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

async function open() {
  const request = indexedDB.open(NAME, 1);
  request.onupgradeneeded = () => {
    const [revisions] = STORES.map((name) => request.result.createObjectStore(name));
    revisions.createIndex("game", "game", { unique: true }); // sites of other releases share the database
  };
  const opened = await resultOf(request);
  opened.onversionchange = () => opened.close();
  await resultOf(opened.transaction("revisions").objectStore("revisions").count()); // a frozen tab may lock it
  return opened;
}

/** A browser may never answer, and a game must start all the same. A busy page is no reason to give up. */
async function timeOut() {
  for (let tick = 0; tick < OPEN_TIMEOUT_SECONDS; tick++) await new Promise((wake) => setTimeout(wake, 1000));
  return Promise.reject(new Error("the database does not answer"));
}

/**
 * It never calls `commit`, after which older Safaris do not abort for a request that fails.
 * @type {<T>(mode: IDBTransactionMode, work: (...stores: IDBObjectStore[]) => Promise<T>) => Promise<T>}
 */
async function transact(mode, work) {
  const wasOpen = Boolean(connection);
  connection ??= await Promise.race([open(), timeOut()]);
  try {
    const transaction = connection.transaction(STORES, mode);
    const ended = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    const working = work(...STORES.map((name) => transaction.objectStore(name)));
    working.catch(() => transaction.abort()).catch(() => {}); // or it would commit what it has so far
    return (await Promise.all([working, ended]))[0];
  } catch (error) {
    if (error instanceof Conflict || isFull(error)) throw error;
    connection?.close(); // the browser may have closed it already, as iOS does in the background
    connection = undefined;
    return wasOpen ? transact(mode, work) : Promise.reject(error);
  }
}

/** @param {string} game */
const rangeOf = (game) => IDBKeyRange.bound([game], [game, []]);

/** @type {(store: IDBObjectStore, game: string) => Promise<any[]>} */
const namesIn = async (store, game) =>
  /** @type {any[][]} */ (await resultOf(store.getAllKeys(rangeOf(game)))).map(([, name]) => name);

/**
 * @param {string} game
 * @param {(key: string) => boolean} [isNeeded] The blocks of other sets are left empty.
 * @param {FileSets} [known] Their blocks need not be read again.
 * @returns {Promise<Read>}
 */
export function read(game, isNeeded = () => true, known = new Map()) {
  return transact("readonly", async (revisions, fileSets, blocks) => {
    const [[revision = 0], keys, texts] = await Promise.all([
      namesIn(revisions, game),
      namesIn(fileSets, game),
      resultOf(fileSets.getAll(rangeOf(game))),
    ]);
    const found = blocksOf(known.values());
    /** @type {(hash: string) => any} */
    const blockFor = (hash) => found.get(hash) ?? found.set(hash, { hash, bytes: UNREAD }).get(hash);
    const sets = new Map(keys.map((key, at) => [key, fromText(texts[at], blockFor)]));
    const latest = withJournal(game, { revision, fileSets: sets });
    const needed = [...sets, ...latest].flatMap(([key, set]) => (isNeeded(key) ? [set] : []));
    const loads = [...blocksOf(needed).values()].map(async (block) => {
      // The buffer is taken, since some were stored as signed bytes.
      if (!block.bytes.length)
        block.bytes = new Uint8Array((await resultOf(blocks.get([game, block.hash]))).buffer);
    });
    await Promise.all(loads);
    return { revision, fileSets: sets, latest };
  });
}

/** The `game` of each game that has files. */
export async function listGames() {
  const keys = await transact("readonly", (revisions) => resultOf(revisions.getAllKeys()));
  return [...new Set([.../** @type {string[][]} */ (keys).map(([game]) => game), ...gamesWithJournals()])];
}

/** @type {(fileSets: FileSets) => Stored} */
export const newRevision = (fileSets) => ({ revision: 1 + Math.random(), fileSets });

/** @type {(game: string, before: Stored, after: Stored) => Promise<void>} Whole or not at all. */
export async function write(game, before, after) {
  await transact("readwrite", async (revisions, fileSets, blocks) => {
    const [revision = 0] = await namesIn(revisions, game);
    if (revision !== before.revision) throw new Conflict();
    revisions.delete(rangeOf(game));
    revisions.put({ game }, [game, after.revision]);
    for (const key of changedKeys(before.fileSets, after.fileSets)) {
      if (after.fileSets.has(key)) fileSets.put(toText(after.fileSets.get(key)), [game, key]);
      else fileSets.delete([game, key]);
    }
    const [had, needed] = [blocksOf(before.fileSets.values()), blocksOf(after.fileSets.values())];
    for (const hash of had.keys()) if (!needed.has(hash)) blocks.delete([game, hash]);
    for (const { hash, bytes } of needed.values()) if (!had.has(hash)) blocks.put(bytes, [game, hash]);
  }).catch(async (error) => {
    // Chrome frees the room that a failed write took at the next commit, and allows only one that adds nothing.
    if (isFull(error)) await transact("readwrite", async (one) => one.delete([]));
    throw error;
  });
  dropJournal(game, after);
  tellOtherTabs(NAME, game);
}

/** @type {(game: string, listener: () => void) => void} */
export const onWriteElsewhere = (game, listener) => listenToOtherTabs(NAME, game, listener);
