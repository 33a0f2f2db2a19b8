// What the player sees of written files: the dialog Saved files in files.html, and its buttons.

import { byId } from "../page.js";
import { formatNames, linkOf, ofKind } from "./records.js";

/** @typedef {import("./records.js").FileSet} FileSet */

export const dialog = /** @type {HTMLDialogElement} */ (byId("shell-files"));

/** @type {(phrase: string, sets?: FileSet[]) => string} */
export const phrase = (name, sets = []) =>
  (dialog.getAttribute(`data-${name}`) ?? "").replace("{files}", () => formatNames(sets));

/** @param {string} [message] */
export function openDialog(message = phrase("files_about")) {
  dispatchEvent(new Event("game-interrupted"));
  byId("shell-files-message").textContent = message;
  if (!dialog.open) dialog.showModal();
}

/** @type {(key: string, copy: FileSet) => HTMLElement} */
function rowFor(key, copy) {
  const [row, title, about] = ["button", "b", "small"].map((tag) => document.createElement(tag));
  const language = dialog.lang;
  const when = new Date(copy.time).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });
  const facts = [
    phrase(`files_${copy.reason}`),
    linkOf(copy.entries[0].path) && phrase("linked"),
    copy.time && when,
  ];
  title.textContent = formatNames([copy]);
  about.textContent = facts.filter(Boolean).join(" · ");
  row.setAttribute("value", key);
  row.append(title, " ", about);
  return row;
}

/** @type {(records: import("./records.js").Records, hasFiles: boolean) => void} */
export function drawDialog(records, hasFiles) {
  const copies = [...ofKind(records, "copy")].sort(([, a], [, b]) => b.time - a.time);
  const list = byId("shell-files-list");
  const keys = String(copies.map(([key]) => key));
  // A game may write between a finger's going down on a row and its coming up.
  if (list.dataset.keys !== keys) list.replaceChildren(...copies.map(([key, copy]) => rowFor(key, copy)));
  list.dataset.keys = keys;
  for (const id of ["shell-files-open", "failure-files"]) byId(id).hidden = !copies.length;
  for (const id of ["shell-files-published", "failure-published"]) byId(id).hidden = !hasFiles;
}

/** @type {(useCopy: (key: string) => void, usePublished: () => void) => void} */
export function connectDialog(useCopy, usePublished) {
  /** @type {(id: string, action: (event: MouseEvent) => void) => void} */
  const onClick = (id, action) =>
    // The second half of a double tap would land on what the first has brought up.
    byId(id)?.addEventListener("click", (event) => event.detail < 2 && action(event));
  for (const id of ["shell-files-open", "failure-files"]) onClick(id, () => openDialog());
  for (const id of ["shell-files-published", "failure-published", "use-published"]) onClick(id, usePublished);
  onClick("shell-files-close", () => dialog.close());
  onClick("shell-files-list", ({ target }) => {
    const row = /** @type {Element} */ (target).closest("button");
    if (row) useCopy(row.value);
  });
  dialog.addEventListener("keydown", (event) => event.stopPropagation()); // the game must not hear them
  // A page that has a row of tools gets the button there.
  const tools = /** @type {Document} */ (dialog.getRootNode()).querySelector("#shell-earlier-open");
  tools?.after(Object.assign(byId("shell-files-open"), { className: "tool" }));
}
