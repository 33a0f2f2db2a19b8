// Names a picture or sound that does not load.

/** @type {WeakSet<EventTarget>} Those on which the program listens for errors. */
const heeded = new WeakSet();
const { addEventListener: listen } = EventTarget.prototype;

/** @type {(node: Node | null) => boolean} */
const isHeeded = (node) => node !== null && (heeded.has(node) || isHeeded(node.parentNode));

/** @param {{ target: EventTarget | null }} event */
function report({ target }) {
  const isMedia = [HTMLImageElement, HTMLMediaElement, HTMLSourceElement].some(
    (kind) => target instanceof kind,
  );
  const element = /** @type {HTMLImageElement} */ (target);
  // A program that has a plan for it, or a further <source>, is not at fault.
  if (!isMedia || element.onerror || isHeeded(element) || element.matches("source:not(:last-of-type)"))
    return;
  const name = element.getAttribute("src")?.slice(0, 120);
  if (name) dispatchEvent(new CustomEvent("game-problem", { detail: `${name} could not be loaded.` }));
}

export function watchMedia() {
  addEventListener("error", report, true);
  // Some have failed before this script.
  for (const target of document.images) {
    if (target.complete) target.decode().catch(() => report({ target }));
  }

  /** @type {(this: Node, ...values: Parameters<typeof listen>) => void} */
  Node.prototype.addEventListener = function (...values) {
    if (values[0] === "error") heeded.add(this);
    listen.apply(this, values);
  };

  // One that is not in the page tells nobody but itself.
  for (const { prototype } of [HTMLImageElement, HTMLMediaElement]) {
    const usual = /** @type {PropertyDescriptor} */ (Object.getOwnPropertyDescriptor(prototype, "src"));
    Object.defineProperty(prototype, "src", {
      ...usual,
      set(address) {
        listen.call(this, "error", report);
        usual.set?.call(this, address);
      },
    });
  }
  window.Audio = new Proxy(Audio, {
    construct(Usual, values) {
      const sound = new Usual(...values);
      listen.call(sound, "error", report);
      return sound;
    },
  });
}
