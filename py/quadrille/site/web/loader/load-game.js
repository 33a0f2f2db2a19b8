// From the first download until the game is ready. Start reading the loader here.

import { openSource } from "edition";
import { whenIdle } from "../offline.js";
import { page } from "../page.js";
import { bytesOf, readerOf, storeDownloads } from "./downloads.js";
import { preloadMedia } from "./media.js";
import { installWheels } from "./runtime-patches.js";
import { showProgressOf, showReady } from "./screens.js";
import { addArchives, bigFiles, offerSpareLibrary, startPython } from "./start-python.js";

/** @param {import("../hub/taking-over.js").Handed} [handed] What the hub had begun, if it had. */
export async function loadGame(handed) {
  const { start, lineIsFree, pyodide, pyscript } = handed?.python ?? startPython(await openSource(), page);
  Object.assign(start.sizes, page.sizes);
  Object.assign(start.digests, page.digests);
  showProgressOf(start, [...Object.values(bigFiles()), ...page.archives, ...page.wheels]);

  /** @param {string[]} paths */
  const meanwhile = (paths) => lineIsFree.then(() => Promise.all(paths.map((path) => bytesOf(start, path))));
  const [python, runScripts, archives, wheels, readSpare] = await Promise.all([
    pyodide,
    pyscript,
    meanwhile(page.archives),
    meanwhile(page.wheels),
    readerOf(start, page.spare),
    preloadMedia(start),
  ]);
  addArchives(python, archives);
  if (page.spare) offerSpareLibrary(python, readSpare);
  await installWheels(python, wheels);

  const ready = whenReady();
  handed?.putScriptBack();
  runScripts(python);
  await ready;

  await whenIdle();
  await storeDownloads(start);
}

/** The one place that decides it: when the game calls `ready`, or if it never does, once it has run. */
function whenReady() {
  const signs = page.callsReady ? ["ready-called"] : ["ready-called", "main-has-run"];
  return new Promise((resolve) => {
    for (const sign of signs) addEventListener(sign, () => resolve(showReady()));
  });
}
