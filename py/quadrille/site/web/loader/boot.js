// Gives Python the game's code, packages and media. PyScript then runs the game.

import { address, page } from "../page.js";
import { Downloads } from "./downloads.js";
import { preloadMedia } from "./media.js";
import { addArchive, bigFiles, Python } from "./python.js";
import { distrusted } from "./retry.js";
import { notePythonBegun, onError, showProgress } from "./screens.js";
import { answerFetches } from "./stand-in.js";

/** @param {() => Promise<import("./downloads.js").Source>} openSource */
export const startPython = async (openSource) =>
  new Python(new Downloads(await openSource(), page.sizes, distrusted));

/** @param {Python} python This page's own, or the hub's. */
export function boot(python) {
  const { downloads } = python;
  const counted = [...Object.values(bigFiles()), ...page.archives, ...page.wheels];
  /** @param {Record<string, number>} sizes */
  const sum = (sizes) => counted.reduce((total, path) => total + (sizes[path] || 0), 0);
  downloads.sizes = page.sizes;
  downloads.onProgress = () => showProgress(Math.min(1, sum(downloads.received) / sum(page.sizes)) || 0);
  downloads.onProgress();
  python.onScript = notePythonBegun;
  python.onError = onError;
  python.prepared = prepare(python);
  return Promise.all([python.started, python.prepared]);
}

/** @param {Python} python */
async function prepare({ downloads, lineIsFree, pyodide: starting }) {
  /** @param {string[]} paths */
  const download = (paths) =>
    lineIsFree.then(() =>
      Promise.all(paths.map((path) => downloads.begun.get(path) ?? downloads.bytes(path))),
    );
  const [pyodide, archives, wheels] = await Promise.all([
    starting,
    download(page.archives),
    download(page.wheels),
    preloadMedia(downloads),
  ]);
  for (const zip of archives) addArchive(pyodide, zip);
  if (!wheels.length) return;
  const urls = page.wheels.map((path) => address(path.replace(/\.bin$/, "")));
  const restore = answerFetches(
    Object.fromEntries(urls.map((url, number) => [url, async () => new Response(wheels[number])])),
  );
  pyodide.runPython("__import__('sitecustomize').end_start_up()");
  await pyodide.loadPackage(urls, { messageCallback() {} });
  restore();
}
