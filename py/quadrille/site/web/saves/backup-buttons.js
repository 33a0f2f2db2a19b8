// The hub's "Back up progress" and "Restore progress".

import { byId, page } from "../page.js";
import { additions, BadBackup, fromFile, toFile } from "./backup.js";
import { campaignSummary, summaryOf } from "./store.js";

/** @typedef {import("./store.js").Store} Store */

/** @param {Store} store */
async function backUp(store) {
  const saves = await store.read();
  if (!Object.keys(saves).length) return "There is no progress to back up yet.";
  const file = toFile(saves);
  Object.assign(document.createElement("a"), {
    href: URL.createObjectURL(file),
    download: file.name,
  }).click();
  return `Backed up to ${file.name}.`;
}

/**
 * What restoring brought to one game, in words.
 * @param {string} slug
 * @param {Record<string, string>} added
 */
function describe(slug, added) {
  const title = document.querySelector(`[data-game="${slug}"] h2`)?.textContent ?? slug;
  const names = Object.keys(added).filter((name) => summaryOf(added[name]) !== "");
  /** @type {(kind: RegExp, one: string) => string} */
  const count = (kind, one) => {
    const { length } = names.filter((name) => kind.test(name));
    return length ? `${length} ${one}${length > 1 ? "s" : ""}` : "";
  };
  const parts = [
    campaignSummary(added) ?? "a saved game",
    count(/:earlier:\d+$/, "earlier game"),
    count(/^game:link:\w+:\w+(:restored:\d+)?$/, "linked game"),
    names.some((name) => !/^game(:|$)/.test(name)) ? "records and settings" : "",
  ].filter(Boolean);
  return parts.length ? `${title} (${parts.join("; ")})` : "";
}

/**
 * @param {Store} store
 * @param {File} file
 */
async function restore(store, file) {
  const [incoming, present] = [await fromFile(file), await store.read()];
  const slugs = Object.keys(incoming);
  const plan = page.slugs
    .filter((slug) => slugs.includes(slug))
    .map((slug) => ({ slug, added: additions(present[slug] ?? {}, incoming[slug], Date.now()) }));
  try {
    for (const { slug, added } of plan) await store.add(slug, added);
  } catch (error) {
    for (const { slug, added } of plan) await store.remove(slug, Object.keys(added));
    throw error;
  }
  const restored = plan.map(({ slug, added }) => describe(slug, added)).filter(Boolean);
  const foreign = slugs.filter((slug) => !page.slugs.includes(slug));
  const isShared = plan.some(({ added }) => Object.keys(added).some((name) => name.includes(":restored:")));
  return [
    restored.length
      ? `Restored: ${restored.join(", ")}.`
      : "This backup holds no progress that is not here already.",
    restored.length && isShared
      ? "Games under way here are kept as earlier games, and better records stay."
      : "",
    foreign.length ? `Left out, as this site lacks them: ${foreign.join(", ").slice(0, 200)}.` : "",
  ]
    .join(" ")
    .trim();
}

/** @param {Error} error */
function explain(error) {
  if (error instanceof BadBackup) return error.message;
  if (error.name === "QuotaExceededError") return "This browser's storage is too full for the backup.";
  return `The saves in this browser cannot be reached (${error.message || error.name}).`;
}

/**
 * @param {Store} store
 * @param {() => void} onRestored
 */
export function offerBackup(store, onRestored) {
  if (!document.getElementById("backup")) return; // an author's own hub may leave it out
  const chooser = /** @type {HTMLInputElement} */ (byId("backup-file"));

  /** @param {Promise<string>} work */
  async function report(work) {
    const message = byId("backup-message");
    message.textContent = "";
    message.textContent = await work.catch((error) => `${explain(error)} Nothing was changed.`);
    message.scrollIntoView({ block: "nearest" });
  }

  byId("backup").hidden = false;
  byId("back-up").addEventListener("click", () => report(backUp(store)));
  byId("restore").addEventListener("click", () => chooser.click());
  chooser.addEventListener("change", async () => {
    const file = chooser.files?.[0];
    if (file) await report(restore(store, file));
    chooser.value = ""; // or choosing the same file again would do nothing
    onRestored();
  });
}
