// Names a picture or sound that does not load.

/** @param {{ target: EventTarget | null }} event */
function report({ target }) {
  const isMedia = [HTMLImageElement, HTMLMediaElement, HTMLSourceElement].some(
    (kind) => target instanceof kind,
  );
  const element = /** @type {HTMLImageElement} */ (target);
  // A program that has a plan for it, or a further <source>, is not at fault.
  if (!isMedia || element.onerror || element.matches("source:not(:last-of-type)")) return;
  const name = element.getAttribute("src")?.slice(0, 120);
  if (name) dispatchEvent(new CustomEvent("game-problem", { detail: `${name} could not be loaded.` }));
}

export function watchMedia() {
  addEventListener("error", report, true);
  // Some have failed before this script.
  for (const target of document.images) {
    if (target.complete) target.decode().catch(() => report({ target }));
  }

  // One that is not in the page tells nobody but itself.
  for (const { prototype } of [HTMLImageElement, HTMLMediaElement]) {
    const usual = /** @type {PropertyDescriptor} */ (Object.getOwnPropertyDescriptor(prototype, "src"));
    Object.defineProperty(prototype, "src", {
      ...usual,
      set(address) {
        this.addEventListener("error", report);
        usual.set?.call(this, address);
      },
    });
  }
  window.Audio = new Proxy(Audio, {
    construct(Usual, values) {
      const sound = new Usual(...values);
      sound.addEventListener("error", report);
      return sound;
    },
  });
}
