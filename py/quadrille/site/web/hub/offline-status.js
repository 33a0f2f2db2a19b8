// Says on the hub which games work offline, and offers to keep the others.

import { page, say } from "../page.js";

/**
 * @param {string[]} kept
 * @param {boolean} isFrugal
 * @param {() => void} keepAll
 */
export function showKept(kept, isFrugal, keepAll) {
  const rest = page.slugs.filter((slug) => !kept.includes(slug));
  const isPartial = rest.length > 0;
  /** @type {(id: string, changes: object) => void} An author's own hub may lack any of these. */
  const set = (id, changes) => Object.assign(document.getElementById(id) ?? {}, changes);
  const bytes = [
    ...rest.map((slug) => page.weights[slug]),
    ...Object.values(kept.length ? {} : page.runtime.sizes),
  ];
  const size = Math.ceil(bytes.reduce((sum, one) => sum + one, 0) / 1e6);
  const some = say("offline_some", { count: kept.length, total: page.slugs.length });
  set("offline", { hidden: isPartial || !kept.length });
  set("offline-visited", { hidden: !(isPartial && isFrugal) });
  set("offline-some", { textContent: isPartial && kept.length ? some : "" });
  set("keep-rest", {
    hidden: !isPartial,
    textContent: say("keep_rest", { size }),
    onclick() {
      set("keep-rest", { textContent: say("keeping"), onclick: null });
      keepAll();
    },
  });
  for (const card of document.querySelectorAll("[data-game]")) {
    const isKept = kept.includes(card.getAttribute("data-game") ?? "");
    card.querySelector(".kept")?.toggleAttribute("hidden", !(isPartial && isKept));
  }
}
