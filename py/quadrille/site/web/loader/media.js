// Loads the pictures and sounds that game.html lists for quadrille/browser/media.py.

import { failedDownload } from "../files/get-file.js";
import { noteProgress } from "./downloads.js";
import { showProblem } from "./problems.js";

/**
 * @param {HTMLElement} element
 * @param {typeof fetch} fetchFile
 */
async function load(element, fetchFile) {
  const lacking = new Error("it could not be loaded");
  if (element instanceof HTMLImageElement) return element.decode().catch(() => Promise.reject(lacking));
  const response = await fetchFile(new URL(element.getAttribute("value") ?? "", document.baseURI));
  if (!response.ok) throw lacking;
  const bytes = await response.arrayBuffer();
  try {
    Object.assign(element, { buffer: await new OfflineAudioContext(1, 1, 48000).decodeAudioData(bytes) });
  } catch {
    showProblem(`${element.dataset.name} is in a format that this browser cannot play.`);
  }
}

export const listedMedia = () => [
  .../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("#shell-media > *")),
];

/** @param {import("./start-python.js").Start} start */
export function preloadMedia(start) {
  const loads = listedMedia().map((element) => {
    const name = element.dataset.name ?? "";
    return load(element, start.source.fetch).then(
      () => noteProgress(start, name),
      (cause) => Promise.reject(failedDownload(name, cause)),
    );
  });
  return Promise.all(loads);
}
