// Loads the pictures and sounds that game.html lists for quadrille/browser/media.py.

import { downloadError } from "../files/download.js";
import { reportProgress } from "./downloads.js";
import { showErrorBanner } from "./error-banners.js";

/**
 * @param {HTMLElement} element
 * @param {typeof fetch} fetchFile
 */
async function load(element, fetchFile) {
  const error = new Error("it could not be loaded");
  if (element instanceof HTMLImageElement) return element.decode().catch(() => Promise.reject(error));
  const response = await fetchFile(new URL(element.getAttribute("value") ?? "", document.baseURI));
  if (!response.ok) throw error;
  const bytes = await response.arrayBuffer();
  try {
    Object.assign(element, { buffer: await new OfflineAudioContext(1, 1, 48000).decodeAudioData(bytes) });
  } catch {
    showErrorBanner(`${element.dataset.name} is in a format that this browser cannot play.`);
  }
}

export const listedMedia = () => [
  .../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("#shell-media > *")),
];

/** @param {import("./downloads.js").Downloads} downloads */
export function preloadMedia(downloads) {
  const loads = listedMedia().map((element) => {
    const name = element.dataset.name ?? "";
    return load(element, downloads.source.fetch).then(
      () => reportProgress(downloads, name),
      (cause) => Promise.reject(downloadError(name, cause)),
    );
  });
  return Promise.all(loads);
}
