// Starts Python while the player is choosing, and turns this page into the chosen game's.

import { ignoreSecondTap } from "../double-tap.js";
import { pageDataIn } from "../files/page-data.js";
import { bytesOf, cacheDownloads, registerFiles } from "../loader/downloads.js";
import { isSupported } from "../loader/requirements.js";
import { addScript } from "../loader/runtime-patches.js";
import { addArchives, startPython } from "../loader/start-python.js";
import { whenIdle } from "../offline.js";
import { page } from "../page.js";
import { offerPython } from "./shared-python.js";

const PREFETCH_TIMEOUT_MS = 100;
// Has the browser compile the parts of Python that every game needs at once. The game gets the
// same globals, so this leaves no name behind.
const WARM_UP = `def _():
    import js, json, random, typing
    from pyodide.ffi import create_proxy, to_js
    pen = js.document.createElement("canvas").getContext("2d")
    for size in range(200):
        pen.fillStyle = f"#{size:06x}"
        pen.fillRect(0, 0, size, random.randrange(9))
        create_proxy(json.dumps).destroy()
        json.loads(json.dumps(typing.NamedTuple("Pair", [("a", int)])(size)))
    pen.fill(js.Path2D.new("M0 0h1v1z"))
    listener = create_proxy(lambda event: event.target or None)
    pen.canvas.addEventListener("a", listener, to_js({"once": True}))
    pen.canvas.dispatchEvent(js.Event.new("a"))
    listener.destroy()
    list(js.document.querySelectorAll("title"))
_()
del _`;

// Imports all that the games share. A game's start calls `gc.freeze` too, and then has less to go through.
const IMPORT_KIT = `[__import__(path[:-4].replace("/", ".")) for path in __import__("sitecustomize").files
  if path.startswith("quadrille/") and not path.endswith("/__init__.pyc")] and __import__("gc").freeze()`;

const state = {
  python: /** @type {import("../loader/start-python.js").Python | undefined} */ (undefined),
  phase: /** @type {"starting" | "started" | "handed over"} */ ("starting"),
};
const isHandedOver = () => state.phase === "handed over";

/** @param {import("../loader/downloads.js").Source} source */
export async function startPythonEarly(source) {
  // An author's own scripts could not be stopped, and would run on under the game.
  const hasOnlyOurScript = document.querySelectorAll("script:not([type$=json])").length === 1;
  if (!hasOnlyOurScript || !isSupported() || !Object.keys(page.pageHashes).length) return;
  addScript(WARM_UP);
  state.python = startPython(source, page.runtime);
  const { downloads, pyodide, pyscript } = state.python;
  registerFiles(downloads, page);
  const started = await Promise.all([pyodide, pyscript]).catch(() => {});
  if (isHandedOver()) return;
  if (!started) {
    state.python = undefined;
    return;
  }
  const [python, runScripts] = started;
  runScripts(python);
  state.phase = "started";
  // Each game's archive holds the kit too, so the hub can do without it.
  const kit = await Promise.all(page.archives.map((path) => bytesOf(downloads, path))).catch(() => []);
  if (kit.length && !isHandedOver()) addArchives(python, kit).runPython(IMPORT_KIT);
  await whenIdle();
  await cacheDownloads(downloads);
}

/** @param {string} slug */
export const canHandOver = (slug) => state.python !== undefined && slug in page.pageHashes;

/**
 * Gives the game's code a moment to come. It waits for the page, which shows that the host is up:
 * a download that failed or hung would be inherited by the next click.
 * @param {string} html The game's page.
 */
export async function prefetchCode(html) {
  if (!state.python || state.phase !== "started") return;
  const { downloads } = state.python;
  const { archives = [], ...files } = pageDataIn(html);
  registerFiles(downloads, files);
  const timeout = new Promise((resolve) => setTimeout(resolve, PREFETCH_TIMEOUT_MS));
  await Promise.race([Promise.allSettled(archives.map((path) => bytesOf(downloads, path))), timeout]);
}

/**
 * Whether it was done. It is not if `html` is another release than the one that the hub knows.
 * @param {MouseEvent} click
 * @param {HTMLAnchorElement} link
 * @param {string} slug
 * @param {string} html The game's page.
 * @param {() => void} leaveHub Stops all that the hub is doing.
 */
export function handOver(click, link, slug, html, leaveHub) {
  const { python } = state;
  if (!python || !html.includes(`"hash": "${page.pageHashes[slug]}"`)) return false;
  const { documentElement: root, head, body } = new DOMParser().parseFromString(html, "text/html");
  // A host may add scripts of its own, which only a real load would run in their turn.
  const scripts = [...root.querySelectorAll("script:not([type=py], [type$=json])")];
  if (scripts.length !== 1) return false;

  history.replaceState({ scrollY, focused: click.detail ? null : slug }, "");
  for (const icon of document.querySelectorAll("link")) icon.remove(); // or it is sought at the new address
  history.pushState(null, "", link.href);
  leaveHub();
  ignoreSecondTap(click);
  const current = document.documentElement;
  for (const name of current.getAttributeNames()) current.removeAttribute(name);
  for (const { name, value } of root.attributes) current.setAttribute(name, value);
  // If the player goes back before the game has started, the address is the hub's again.
  current.dataset.saves = location.pathname.replace(/index\.html$/, "");
  for (const unused of root.querySelectorAll("noscript")) unused.remove();
  const [launcher, place] = [/** @type {Element} */ (body.querySelector("script[type=py]")), new Comment()];
  // PyScript would run it before the game's code is in. One that has yet to start reads its settings there.
  if (state.phase === "started") {
    launcher.replaceWith(place);
    // PyScript says this only once, and has done so for the hub's script.
    launcher.addEventListener("py:done", () => queueMicrotask(() => dispatchEvent(new Event("py:all-done"))));
  }
  document.body.remove();
  document.head.replaceChildren(...head.childNodes); // the game's own policy now holds as well
  scrollTo(0, 0); // while there is nothing to lay out
  current.append(body);
  Reflect.get(document, "ariaNotify")?.call(document, document.title); // as a screen reader would
  state.phase = "handed over";
  offerPython({ python, insertScript: () => place.replaceWith(launcher) });
  // A script that a parser of ours has made is inert.
  scripts[0].replaceWith(Object.assign(document.createElement("script"), { text: scripts[0].textContent }));
  return true;
}

/**
 * After Back, the hub is as it was left. The browser cannot see to that, as it restores the
 * position while the game is still showing.
 * @param {AbortSignal} signal
 */
export function restoreScrollAndFocus(signal) {
  const { scrollY: left, focused } = history.state ?? {};
  if (left === undefined) return;
  /** @type {HTMLElement | null} */ (document.querySelector(`a[data-game="${focused}"]`))?.focus();
  let timer = 0;
  const savePosition = () => {
    clearTimeout(timer);
    timer = setTimeout(() => signal.aborted || history.replaceState({ scrollY }, ""), 200);
  };
  addEventListener("load", () =>
    setTimeout(() => {
      scrollTo(0, left);
      addEventListener("scroll", savePosition, { signal });
    }),
  );
}
