// The entry at the top of a portable game's page. In the hub's hidden frame (see framed-store.js)
// it stops the page from loading any further, and answers for the game's saves.

import { FRAME_SIGN, storeAt } from "./store.js";

if (location.hash === FRAME_SIGN && window !== parent) {
  const store = storeAt(new URL("../../", location.href).pathname);
  const [slug] = location.pathname.split("/").slice(-2);
  addEventListener("message", async ({ source, data: { method, values }, ports: [port] }) => {
    if (source !== parent) return;
    try {
      if (method === "add") await store.add(slug, values);
      if (method === "remove") await store.remove(slug, values);
      port.postMessage({ texts: (await store.read())[slug] });
    } catch (error) {
      port.postMessage({ error: /** @type {Error} */ (error).name });
    }
  });
  parent.postMessage(FRAME_SIGN, "*");
  window.stop();
}
