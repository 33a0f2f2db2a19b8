// Asks the browser not to erase the saves when it runs short of room, once one is worth keeping.

import { metadataOf } from "./progress.js";

let hasAsked = false;

/** @param {import("./store.js").Store} store */
export async function askToKeepSaves(store) {
  try {
    const texts = Object.values(await store.read()).flatMap(Object.values);
    const hasProgress =
      texts.some((text) => metadataOf(text).summary) || (await store.gamesWithFiles()).length;
    if (hasAsked || !hasProgress) return;
    hasAsked = true;
    await navigator.storage.persist();
  } catch {
    // Storage is denied, or the page is not on HTTPS.
  }
}
