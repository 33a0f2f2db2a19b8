// When a download fails, the font may not have come either, and the device may have none for the
// page's script.

import { byId, page } from "../page.js";

/** @param {HTMLElement} screen */
export function ensureLegible(screen) {
  if (page.font) {
    const bytes = Uint8Array.from(atob(page.font), (letter) => letter.charCodeAt(0));
    document.fonts.add(new FontFace("Shell Messages", bytes, { weight: "400 700" }));
    screen.style.fontFamily = 'system-ui, "Shell Messages", sans-serif';
  } else if (/[\u0530-\u1fff\u2e80-\uffff]/.test(byId("failure-text").textContent)) {
    const isFontLacking = [...document.fonts].some(({ status }) => ["error", "loading"].includes(status));
    byId("failure-english").hidden = !isFontLacking;
  }
}
