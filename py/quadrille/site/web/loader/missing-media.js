// Names a picture or sound that does not load.

import { reportError } from "./error-banners.js";

/** @type {WeakSet<EventTarget>} Those on which the program listens for errors. */
const withErrorListener = new WeakSet();
const { addEventListener: listen } = EventTarget.prototype;

/** @type {(node: Node | null) => boolean} */
const hasErrorListener = (node) =>
  node !== null && (withErrorListener.has(node) || hasErrorListener(node.parentNode));

/** @param {{ target: EventTarget | null }} event */
function report({ target }) {
  const isMedia = [HTMLImageElement, HTMLMediaElement, HTMLSourceElement].some(
    (kind) => target instanceof kind,
  );
  const element = /** @type {HTMLImageElement} */ (target);
  // A program that handles the error, or has a further <source>, is not at fault.
  if (
    !isMedia ||
    element.onerror ||
    hasErrorListener(element) ||
    element.matches("source:not(:last-of-type)")
  )
    return;
  const name = element.getAttribute("src")?.slice(0, 120);
  if (name) reportError(`${name} could not be loaded.`);
}

export function watchMedia() {
  addEventListener("error", report, true);
  // Some have failed before this script.
  for (const target of document.images) {
    if (target.complete) target.decode().catch(() => report({ target }));
  }

  /** @type {(this: Node, ...values: Parameters<typeof listen>) => void} */
  Node.prototype.addEventListener = function (...values) {
    if (values[0] === "error") withErrorListener.add(this);
    listen.apply(this, values);
  };

  // One that is not in the page tells nobody but itself.
  for (const { prototype } of [HTMLImageElement, HTMLMediaElement]) {
    const original = /** @type {PropertyDescriptor} */ (Object.getOwnPropertyDescriptor(prototype, "src"));
    Object.defineProperty(prototype, "src", {
      ...original,
      set(address) {
        listen.call(this, "error", report);
        original.set?.call(this, address);
      },
    });
  }
  window.Audio = new Proxy(Audio, {
    construct(Original, values) {
      const sound = new Original(...values);
      listen.call(sound, "error", report);
      return sound;
    },
  });
}
