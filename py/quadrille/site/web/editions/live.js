// Only under `serve`: reloads after a rebuild, and shows why one failed.

import { address, page } from "../page.js";

export * from "./hosted.js";

const buildError = document.createElement("pre");
buildError.setAttribute("role", "alert");
buildError.style.cssText =
  "position:fixed;inset:auto 0 0;z-index:99;margin:0;padding:16px;white-space:pre-wrap;" +
  "background:#5c0a14;color:#fff;font:14px/1.5 monospace";

async function followBuilds() {
  try {
    const { build, error } = await (await fetch(address("live.json"))).json();
    if (build !== page.build) return location.reload();
    if (buildError.textContent !== error) buildError.textContent = error;
    if (!error) buildError.remove();
    else if (!buildError.isConnected) document.body.append(buildError);
    setTimeout(followBuilds, 300);
  } catch {
    setTimeout(followBuilds, 2000); // the server is stopped; it may come back
  }
}

export function begin() {
  followBuilds();
}
