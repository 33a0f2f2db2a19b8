// "Back up progress" and "Restore progress": on the hub, or in a game that has none.

import { byId, page, say } from "../page.js";
import { additions, BadBackup, fromFile, toFile } from "./backup.js";
import { GAME, parseName } from "./keys.js";
import { gamesToContinue, metadataOf } from "./progress.js";

/** @typedef {import("./store.js").Store} Store */

/** @param {Store} store */
export async function backUp(store) {
  const saves = await store.read();
  if (!Object.keys(saves).length) return say("nothing_to_back_up");
  const file = toFile(saves, page.name);
  Object.assign(document.createElement("a"), {
    href: URL.createObjectURL(file),
    download: file.name,
  }).click();
  return say("backed_up", { file: file.name });
}

/**
 * What restoring brought to one game, in words.
 * @param {string} slug
 * @param {Record<string, string>} added
 */
function describe(slug, added) {
  const title = document.querySelector(`[data-game="${slug}"] h2`)?.textContent ?? page.title ?? slug;
  const names = Object.keys(added)
    .filter((name) => metadataOf(added[name]).summary !== "")
    .map(parseName);
  const games = names.filter(({ slot }) => slot === GAME);
  /** @type {(kind: unknown[], one: string) => string} */
  const count = ({ length }, one) => (length ? say(length > 1 ? `${one}s` : one, { count: length }) : "");
  const earlier = games.filter(({ status }) => status === "earlier");
  const linked = games.filter(({ link, status }) => link && ["", "restored"].includes(status));
  const { own } = gamesToContinue(added);
  const parts = [
    own && (own.summary ?? say("saved_game")),
    count(earlier, "earlier_game"),
    count(linked, "linked_game"),
    names.length > games.length ? say("records") : "",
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
  const isShared = plan.some(({ added }) =>
    Object.keys(added).some((name) => parseName(name).status === "restored"),
  );
  return [
    restored.length ? say("restored", { games: restored.join(", ") }) : say("nothing_new"),
    restored.length && isShared ? say("others_kept") : "",
    foreign.length ? say("left_out", { games: foreign.join(", ").slice(0, 200) }) : "",
  ]
    .join(" ")
    .trim();
}

/** @param {Error} error */
function explain(error) {
  if (error instanceof BadBackup) return say(error.message);
  if (error.name === "QuotaExceededError") return say("storage_full");
  return say("storage_denied", { cause: error.message || error.name });
}

/**
 * @param {Store} store
 * @param {() => void} onRestored
 * @param {string} [prefix] Of the ids in backup.html.
 */
export function offerBackup(store, onRestored, prefix = "") {
  /** @param {string} id */
  const part = (id) => byId(prefix + id);
  if (!part("backup")) return; // an author's own hub may leave it out
  const chooser = /** @type {HTMLInputElement} */ (part("backup-file"));

  /** @param {Promise<string>} work */
  async function report(work) {
    const message = part("backup-message");
    message.textContent = "";
    message.textContent = await work.catch((error) => `${explain(error)} ${say("unchanged")}`);
    message.scrollIntoView({ block: "nearest" });
  }

  part("backup").hidden = false;
  part("back-up").addEventListener("click", () => report(backUp(store)));
  part("restore").addEventListener("click", () => chooser.click());
  chooser.addEventListener("change", async () => {
    const file = chooser.files?.[0];
    if (file) await report(restore(store, file));
    chooser.value = ""; // or choosing the same file again would do nothing
    onRestored();
  });
}
