// Shows on the hub's cards which games are under way.

import { say } from "../page.js";
import { campaignSummary } from "./store.js";

/** @param {import("./store.js").Store} store */
export async function showProgress(store) {
  const saves = await store.read().catch(() => null); // where storage is denied, none is
  for (const card of document.querySelectorAll("[data-game]")) {
    const summary = campaignSummary(saves?.[card.getAttribute("data-game") ?? ""]);
    card.classList.toggle("under-way", summary !== "");
    card.querySelector(".summary")?.replaceChildren(summary ?? "");
    card.querySelector(".play")?.replaceChildren(say(summary === "" ? "play" : "continue"));
  }
}
