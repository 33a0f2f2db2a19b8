// Says on the hub which games work offline, and offers to cache the others.

import { page, say } from "../page.js";

/**
 * @param {string[]} cached
 * @param {boolean} isSavingData
 * @param {() => void} cacheAll
 */
export function showOfflineStatus(cached, isSavingData, cacheAll) {
  const rest = page.slugs.filter((slug) => !cached.includes(slug));
  const isPartial = rest.length > 0;
  /** @type {(id: string, changes: object) => void} An author's own hub may lack any of these. */
  const set = (id, changes) => Object.assign(document.getElementById(id) ?? {}, changes);
  const bytes = [
    ...rest.map((slug) => page.gameSizes[slug]),
    ...Object.values(cached.length ? {} : page.runtime.sizes),
  ];
  const size = Math.ceil(bytes.reduce((sum, one) => sum + one, 0) / 1e6);
  const some = say("offline_some", { count: cached.length, total: page.slugs.length });
  set("offline", { hidden: isPartial || !cached.length });
  set("offline-visited", { hidden: !(isPartial && isSavingData) });
  set("offline-some", { textContent: isPartial && cached.length ? some : "" });
  set("keep-rest", {
    hidden: !isPartial,
    textContent: say("keep_rest", { size }),
    onclick() {
      set("keep-rest", { textContent: say("keeping"), onclick: null });
      cacheAll();
    },
  });
  for (const card of document.querySelectorAll("[data-game]")) {
    const isCached = cached.includes(card.getAttribute("data-game") ?? "");
    card.querySelector(".kept")?.toggleAttribute("hidden", !(isPartial && isCached));
  }
}
