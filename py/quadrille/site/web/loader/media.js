// Loads the pictures and sounds that game.html lists for quadrille/browser/media.py.

import { showProblem } from "./problems.js";
import { noteProgress } from "./screens.js";

/**
 * @param {HTMLElement} element
 * @param {typeof fetch} fetchFile
 */
async function load(element, fetchFile) {
  const lacking = new Error(`${element.dataset.name} could not be loaded.`);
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

/** @param {typeof fetch} fetchFile */
export function preloadMedia(fetchFile) {
  const listed = /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("#shell-media > *"));
  return Promise.all([...listed].map((element) => load(element, fetchFile).then(noteProgress)));
}
