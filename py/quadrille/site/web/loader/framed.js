// A game in a frame on someone else's page.

import { page, siteRoot } from "../page.js";

/** A sandbox without `allow-same-origin`. Only a host that allows any origin can serve it. */
export const isSandboxed = self.origin === "null" && location.protocol !== "file:";

/** @param {boolean} hasHubsPython */
export function adaptToFrame(hasHubsPython) {
  if (window === top) return;
  // Where the whole site is framed, as on itch.io, the player needs the way back.
  const isFromHub = hasHubsPython || page.saves || document.referrer === siteRoot.href;
  if (!isFromHub) for (const link of document.querySelectorAll(".to-hub")) link.setAttribute("hidden", "");
  waitForFocus();
}

/** Focusing or scrolling here would move the outer page, so none happens until the player comes. */
function waitForFocus() {
  const { focus, scrollIntoView } = HTMLElement.prototype;
  /** @type {HTMLElement | undefined} */
  let wanted;
  HTMLElement.prototype.focus = function (options) {
    wanted = document.hasFocus() ? undefined : this;
    if (!wanted) focus.call(this, options);
  };
  HTMLElement.prototype.scrollIntoView = function (options) {
    if (document.hasFocus()) scrollIntoView.call(this, options);
  };
  if ("HTMLDialogElement" in window) {
    const { showModal } = HTMLDialogElement.prototype;
    HTMLDialogElement.prototype.showModal = function () {
      this.inert = !document.hasFocus(); // so that it finds nothing to focus
      showModal.call(this);
      this.inert = false;
    };
  }
  // A frame hears keys only once it has the focus, and an on-screen pad declines to take it.
  addEventListener("pointerdown", () => document.hasFocus() || window.focus(), true);
  addEventListener("click", () => {
    const isOnControl = document.activeElement?.matches("a, button, input, select, textarea");
    if (!isOnControl) wanted?.focus({ preventScroll: true });
    wanted = undefined;
  });
}
