// The entry at the top of a portable game's page. In the hub's hidden frame (see framed-store.js)
// it stops the page from loading any further, and answers for the game's saves.

import { FRAME_SIGN, storeAt } from "./store.js";

if (location.hash === FRAME_SIGN && window !== parent) {
  const store = storeAt(new URL("../../", location.href).pathname);
  const [slug] = location.pathname.split("/").slice(-2);
  /** @type {Record<string, (...values: any[]) => Promise<unknown>>} */
  const methods = {
    read: async () => (await store.read())[slug],
    add: (texts) => store.add(slug, texts),
    remove: (names) => store.remove(slug, names),
    hasFiles: async () => (await store.gamesWithFiles()).includes(slug),
    readFiles: () => store.readFiles(slug),
    writeFiles: (before, after) => store.writeFiles(slug, before, after),
  };
  addEventListener("message", async ({ source, data: { method, values }, ports: [port] }) => {
    if (source !== parent) return;
    try {
      port.postMessage({ result: await methods[method](...values) });
    } catch (error) {
      port.postMessage({ error: /** @type {Error} */ (error).name });
    }
  });
  parent.postMessage(FRAME_SIGN, "*");
  window.stop();
}
