// Earlier releases filed the saves of all programs of one name together. What lies there may be
// another program's, so the player is asked, once, before the game starts. It is only ever copied.

import { byId, page, savesFolder } from "../page.js";
import { additions } from "./backup.js";
import { formatName, parseName } from "./keys.js";
import { gamesToContinue } from "./progress.js";
import { storeAt } from "./store.js";

const ASKED = `quadrille:${savesFolder}asked-about-shared-saves`;

export async function offerSharedSaves() {
  const { slug = "", sharedSaves } = page;
  if (!sharedSaves) return;
  const own = storeAt(savesFolder);
  try {
    const shared = (await storeAt(sharedSaves).read())[slug];
    if (!shared || localStorage.getItem(ASKED)) return;
    const saves = (await ask(gamesToContinue(shared).own?.summary)) ? shared : asEarlier(shared);
    await own.add(slug, additions((await own.read())[slug] ?? {}, saves, Date.now()));
    localStorage.setItem(ASKED, "true");
  } catch {
    // Storage is denied or full. The next visit asks again.
  }
}

/** @type {(summary?: string | null) => Promise<boolean>} Whether to play on with them. */
function ask(summary) {
  const dialog = /** @type {HTMLDialogElement} */ (byId("shell-shared"));
  byId("shell-shared-summary").textContent = summary ?? "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => resolve(dialog.returnValue === "use");
    for (const button of dialog.querySelectorAll("button")) button.onclick = () => dialog.close(button.value);
  });
}

/** @param {Record<string, string>} saves So that a player who says no by mistake still finds them. */
function asEarlier(saves) {
  const renamed = Object.entries(saves).map(([text, save]) => {
    const name = parseName(text);
    const isCurrent = ["", "restored"].includes(name.status);
    return [isCurrent ? formatName({ ...name, status: "earlier", number: name.number || 1 }) : text, save];
  });
  return Object.fromEntries(renamed);
}
