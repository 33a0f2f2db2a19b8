// Lets Python call the hub's code: a line of JSON in, a line out. It is copied beside those modules.

import { createInterface } from "node:readline";
import { additions } from "./backup.js";
import * as daily from "./daily.js";
import * as keys from "./keys.js";
import * as progress from "./progress.js";
import * as stores from "./store.js";

const store = stores.storeAt("/");

function read(storage) {
  const methods = { getItem: (key) => localStorage[key], setItem: (key, text) => (localStorage[key] = text) };
  globalThis.localStorage = Object.assign(Object.create(methods), storage);
  return store.read();
}

const calls = {
  backUp: read,
  async restore(storage, backup, now) {
    const present = await read(storage);
    for (const slug in backup) await store.add(slug, additions(present[slug] ?? {}, backup[slug], now));
    return localStorage;
  },
  // What a card links to, after the game's page.
  async card(storage) {
    const texts = (await read(storage)).x;
    const { own, linked } = progress.gamesToContinue(texts);
    return [own && ["", own.summary], linked && [keys.addressOf(linked.name), linked.summary]].filter(Boolean);
  },
  async daily(storage, day) {
    const texts = (await read(storage)).x ?? {};
    const games = progress.gamesToContinue(texts, daily.seedOf(day));
    const { result = null, streak } = daily.dailyResults(texts, day);
    return { result, streak, under_way: games.daily?.summary ?? null, has_others: games.hasOthers };
  },
  parse(key, site) {
    const [slug, text] = keys.splitKey(key, site);
    const name = slug && keys.parseName(text);
    return slug ? { ...name, key: keys.prefixOf(site, slug) + keys.formatName(name), address: keys.addressOf(name) } : null;
  },
};

for await (const line of createInterface({ input: process.stdin })) {
  const [call, ...values] = JSON.parse(line);
  console.log(JSON.stringify(await calls[call](...values)));
}
