// A game's records in memory, where they can be read and changed at once. The database follows,
// as far as it has room, and other tabs' changes are merged in.

import { newRevision, onWriteElsewhere, read, write } from "./database.js";
import { takeJournal, writeJournal } from "./journal.js";
import { changedKeys, merge, roomNeeded, setOrDelete } from "./records.js";

/** @typedef {import("./records.js").Records} Records */
/** @typedef {import("./database.js").Stored} Stored */

const RETRY_MS = 10_000;
// A write that has failed takes up room for a while, so a large one is not tried again as it is.
const LARGEST_RETRY = 1_000_000;

/** @param {string} game */
export function openStore(game) {
  /** @type {Stored} What the database is known to hold. */
  let confirmed = { revision: 0, records: new Map() };
  /** @type {Stored[]} The writes under way, each building on the one before. */
  let pending = [];
  /** Whether `confirmed` is up to date, as far as this tab knows. Nothing is written unless it is. */
  let isCurrent = false;
  /** @type {Promise<unknown>} */
  let lastRequest = Promise.resolve();
  /** @type {Map<string, number>} Sizes that found no room, by key. Writes leave them out, so the rest fit. */
  const refused = new Map();
  let retryTimer = 0;
  let isUnloading = false;

  const store = {
    /** @type {Records} */
    records: new Map(),
    /** After the database has been read. */
    onRead() {},
    /** When no more is going to be stored for now. */
    onSettled() {},
    update,
    reload,
    settled,
    /** The keys that the database does not hold as they are here. */
    unstored: () => changedKeys(confirmed.records, store.records),
    setUnloading,
  };

  function recordsThatFit() {
    const records = new Map(store.records);
    for (const { key, size } of roomNeeded(confirmed.records, records))
      if (size >= (refused.get(key) ?? Infinity)) setOrDelete(records, key, confirmed.records.get(key));
    return records;
  }

  /** @param {Records} records */
  function update(records) {
    store.records = records;
    const [before, after] = [pending.at(-1) ?? confirmed, newRevision(recordsThatFit())];
    if (isCurrent && changedKeys(before.records, after.records).length) {
      pending.push(after);
      lastRequest = write(game, before, after).then(onWritten, onFailed);
    }
    if (isUnloading) writeJournal(game, [confirmed, ...pending], after.records);
    else settled().then(onSettled);
  }

  function onWritten() {
    confirmed = /** @type {Stored} */ (pending.shift());
  }

  function onFailed() {
    pending = []; // the later ones fail too
    if (isCurrent) reload({ hasFailed: true });
  }

  function onSettled() {
    store.onSettled();
    if (store.unstored().length && !retryTimer) retryTimer = setTimeout(retry, RETRY_MS);
  }

  function forgetSmallRefusals() {
    for (const [key, size] of refused) if (size <= LARGEST_RETRY) refused.delete(key);
  }

  function retry() {
    retryTimer = 0;
    forgetSmallRefusals();
    reload();
  }

  /** @param {boolean} value From "pagehide" on, the database may not get to answer. */
  function setUnloading(value) {
    isUnloading = value;
    forgetSmallRefusals();
    update(store.records);
  }

  function reload({ hasFailed = false } = {}) {
    isCurrent = false;
    lastRequest = lastRequest.then(async () => {
      isCurrent = false; // an earlier reload may have come between
      const stored = await read(game, store.records).catch(() => null);
      if (stored) takeIn(stored, hasFailed);
      update(store.records);
    });
    return settled();
  }

  /** @type {(stored: Stored, hasFailed: boolean) => void} */
  function takeIn(stored, hasFailed) {
    // If no other tab was in the way of a write that failed, it was room that was lacking.
    const isFull = hasFailed && stored.revision === confirmed.revision;
    // With no revision, storage is new or has been cleared, and everything is stored again.
    const base = stored.revision ? confirmed.records : new Map();
    store.records = merge(base, store.records, takeJournal(game, stored));
    [confirmed, isCurrent] = [stored, true];
    const [largest] = roomNeeded(stored.records, recordsThatFit());
    if (isFull && largest) refused.set(largest.key, largest.size);
    store.onRead();
  }

  async function settled() {
    let awaited;
    while (awaited !== lastRequest && !isUnloading) {
      awaited = lastRequest;
      await awaited;
    }
  }

  onWriteElsewhere((written) => written === game && reload());
  return store;
}

/** @typedef {ReturnType<typeof openStore>} Store */
