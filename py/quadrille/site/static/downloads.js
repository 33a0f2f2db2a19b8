// The big downloads. They start together and at once; PyScript would start them one by one.

const wasmPath = page.urls.pyodide + "pyodide.asm.wasm";
const bigFiles = [wasmPath, page.urls.library, page.urls.game];
const received = new Map(bigFiles.map((path) => [path, 0]));
const damaged = new Set();
// Left by the retry button, in the one place that outlasts a reload even where storage is denied.
const distrusted = history.state?.damaged ?? [];
if (distrusted.length) history.replaceState(null, "");

function count(path, bytes) {
  received.set(path, received.get(path) + bytes);
  const sum = (size) => bigFiles.reduce((total, file) => total + size(file), 0);
  showProgress(Math.min(1, sum((file) => received.get(file)) / sum((file) => page.sizes[file])));
}

async function follow(path, response) {
  if (!response.ok) throw new Error(`${path}: HTTP ${response.status}`);
  if (!(path in page.sizes)) return; // the portable edition's files are already here
  // The service worker has checked what it keeps, and counting ten megabytes takes time.
  if (response.headers.has("Quadrille-Whole")) return count(path, page.sizes[path]);
  const reader = response.clone().body.getReader();
  const parts = [];
  for (let part; !(part = await reader.read()).done; parts.push(part.value)) count(path, part.value.length);
  if (received.get(path) < page.sizes[path]) throw new Error(`${path} was cut short`);
  inHand.set(path, () => new Blob(parts, { type: response.headers.get("Content-Type") }));
}

// The untouched response is handed on, because browsers compile WebAssembly best from it.
function download(fetchFile, path) {
  const response = fetchFile(address(path), { cache: distrusted.includes(path) ? "reload" : "default" });
  response
    .then((answer) => follow(path, answer))
    .catch((error) => {
      damaged.add(path);
      fail("failed", error);
    });
  return response;
}

async function unpackArchive(response) {
  const stream = (await response).body.pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

// A file that arrived damaged would otherwise come back from the cache for ten minutes.
function forgetSuspects() {
  history.replaceState({ damaged: [...damaged] }, "");
  if (damaged.size) return;
  // An import cannot bypass the cache, nor say which module failed, so all are fetched anew.
  const scripts = Object.keys(page.sizes).filter((path) => /\.m?js$/.test(path));
  const refresh = async (path) => (await fetch(address(path), { cache: "reload" })).blob();
  const refreshed = Promise.allSettled(scripts.map(refresh));
  return Promise.race([refreshed, new Promise((resolve) => setTimeout(resolve, 3000))]);
}
