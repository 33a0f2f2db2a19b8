// Restores a backup, whole or not at all, and says what came of it.

import { page, say } from "../page.js";
import { planRestore, unpack } from "../written-files/backup.js";
import { newRevision } from "../written-files/database.js";
import { hasFormat1 } from "../written-files/format-1.js";
import { changedKeys, formatNames, namesOf, useCopy } from "../written-files/records.js";
import { additions, BadBackup, fromFile } from "./backup.js";
import { GAME, parseName } from "./keys.js";
import { gamesToContinue, metadataOf } from "./progress.js";

/** @typedef {import("./store.js").Store} Store */
/** @typedef {Awaited<ReturnType<typeof planFor>>} Plan */
/**
 * @typedef {object} Outcome
 * @property {string} message
 * @property {boolean} [hasChangedFiles] Whether any that are in use have changed.
 * @property {() => Promise<Outcome>} [useDeclined] Takes the backup's files where those here stayed.
 */

/**
 * @param {Store} store
 * @param {string} slug
 * @param {Record<string, string>} present
 * @param {import("./backup.js").Backup} backup
 */
async function planFor(store, slug, present, backup) {
  const saves = backup.games[slug] ?? {};
  let records = new Map();
  try {
    if (Object.hasOwn(backup.files, slug)) records = unpack(backup.files[slug]);
  } catch {
    throw new BadBackup("malformed");
  }
  const before = records.size || hasFormat1(saves) ? await store.readFiles(slug) : null;
  const files = planRestore({ records: before?.records ?? new Map(), saves: present }, { records, saves });
  return {
    slug,
    files,
    added: additions(present, files.otherSaves, Date.now()),
    write:
      before && changedKeys(before.records, files.records).length
        ? [before, newRevision(files.records)]
        : null,
  };
}

/** @type {(store: Store, plans: Plan[]) => Promise<void>} */
async function carryOut(store, plans) {
  const undoSteps = [];
  try {
    // Files come first, because a running game takes up a save at once, and may need them.
    for (const { slug, write } of plans) {
      if (!write) continue;
      await store.writeFiles(slug, write[0], write[1]);
      undoSteps.push(() => store.writeFiles(slug, write[1], newRevision(write[0].records)));
    }
    for (const { slug, added } of plans) {
      undoSteps.push(() => store.remove(slug, Object.keys(added)));
      await store.add(slug, added);
    }
  } catch (error) {
    for (const undo of undoSteps.reverse()) await undo();
    throw error;
  }
}

/** @param {string} slug */
const titleOf = (slug) =>
  document.querySelector(`[data-game="${slug}"] h2`)?.textContent ?? page.title ?? slug;

/** @param {Plan} plan What it brought to one game, in words. */
function describe({ slug, added, files }) {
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
    names.length > games.length && say("records"),
    formatNames(files.used),
    files.hasNewCopies && say("file_copies"),
  ].filter(Boolean);
  return parts.length ? `${titleOf(slug)} (${parts.join("; ")})` : "";
}

/** @type {(plans: Plan[], fate: "replaced" | "declined") => string} */
function describeFiles(plans, fate) {
  const concerned = plans.filter(({ files }) => namesOf(files[fate]).length);
  const games = concerned.map(({ slug, files }) => `${titleOf(slug)} (${formatNames(files[fate])})`);
  return games.length ? say(`files_${fate}`, { games: games.join(", ") }) : "";
}

/** @param {Plan[]} plans What became of the saves that were in a restored one's place. */
function describeOthers(plans) {
  const slots = plans
    .flatMap(({ added }) => Object.keys(added).filter((name) => metadataOf(added[name]).summary !== ""))
    .map(parseName)
    .filter(({ status }) => status === "restored")
    .map(({ slot }) => slot);
  if (!slots.length) return "";
  return say(slots.every((slot) => slot === GAME) ? "games_kept" : "others_kept");
}

/** @type {(store: Store, file: File) => Promise<Outcome>} */
export async function restoreBackup(store, file) {
  const [backup, present] = [await fromFile(file), await store.read()];
  const slugs = Object.keys({ ...backup.games, ...backup.files });
  const plans = await Promise.all(
    page.slugs
      .filter((slug) => slugs.includes(slug))
      .map((slug) => planFor(store, slug, present[slug] ?? {}, backup)),
  );
  await carryOut(store, plans);

  const restored = plans.map(describe).filter(Boolean);
  const declined = describeFiles(plans, "declined");
  const foreign = slugs.filter((slug) => !page.slugs.includes(slug));
  const sentences = [
    restored.length && say("restored", { games: restored.join(", ") }),
    !restored.length && !declined && say("nothing_new"),
    describeOthers(plans),
    describeFiles(plans, "replaced"),
    declined,
    foreign.length && say("left_out", { games: foreign.join(", ").slice(0, 200) }),
  ];
  return {
    message: sentences.filter(Boolean).join(" "),
    hasChangedFiles: plans.some(({ files }) => files.used.length),
    useDeclined: declined ? () => useDeclined(store, plans) : undefined,
  };
}

/** @type {(store: Store, plans: Plan[]) => Promise<Outcome>} */
async function useDeclined(store, plans) {
  const games = [];
  for (const { slug, files } of plans.filter((plan) => plan.files.declinedKey)) {
    const before = await store.readFiles(slug);
    await store.writeFiles(slug, before, newRevision(useCopy(before.records, files.declinedKey, Date.now())));
    games.push(`${titleOf(slug)} (${formatNames(files.declined)})`);
  }
  return { message: say("files_replaced", { games: games.join(", ") }), hasChangedFiles: true };
}
