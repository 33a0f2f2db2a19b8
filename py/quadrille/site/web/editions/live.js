// Only under `serve`: reloads after a rebuild, shows why one failed, and copies output to the terminal.

import { address, page } from "../page.js";

export * from "./hosted.js";

const buildError = document.createElement("pre");
buildError.setAttribute("role", "alert");
buildError.style.cssText =
  "position:fixed;inset:auto 0 0;z-index:99;margin:0;padding:16px;white-space:pre-wrap;" +
  "background:#5c0a14;color:#fff;font:14px/1.5 monospace";

async function followBuilds() {
  try {
    const { build, siteError, gameErrors } = await (await fetch(address("live.json"))).json();
    const error = siteError || (page.slug ? "" : gameErrors);
    if (build !== page.build) return location.reload();
    if (buildError.textContent !== error) buildError.textContent = error;
    if (!error) buildError.remove();
    else if (!buildError.isConnected) document.body.append(buildError);
    setTimeout(followBuilds, 300);
  } catch {
    setTimeout(followBuilds, 2000); // the server is stopped; it may come back
  }
}

/** @type {string[]} */
const unsent = [];
let sending = Promise.resolve();

// One request at a time, so that lines keep their order.
/** @param {any[]} values */
function toTerminal(...values) {
  if (unsent.push(values.map((value) => value?.message ?? value).join(" ")) > 1) return;
  sending = sending.then(async () => {
    await fetch(address("live.json"), { method: "POST", body: unsent.splice(0).join("\n") }).catch(() => {});
  });
}

export function init() {
  for (const level of /** @type {const} */ (["log", "error"])) {
    const original = console[level];
    console[level] = (...values) => {
      original(...values);
      toTerminal(...values);
    };
  }
  addEventListener("error", (event) => event.error && toTerminal(event.error));
  addEventListener("unhandledrejection", (event) => toTerminal(event.reason));
  followBuilds();
}

export { init as initHub };
