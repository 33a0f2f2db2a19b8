// node run.mjs <pyodide folder> <request.json> <answer.zip>: answers a request with jobs.py.
import { readFileSync, writeFileSync } from "node:fs";
import { join, posix } from "node:path";
import { pathToFileURL } from "node:url";

const [pyodideFolder, request, answer] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(pyodideFolder, "pyodide.mjs")));
const pyodide = await loadPyodide({
  indexURL: pyodideFolder,
  // Column numbers are a tenth of the download. Tracebacks keep their files and lines.
  env: { PYTHON_FROZEN_MODULES: "on", PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" },
});

pyodide.runPython("import sys; boot = sorted(sys.modules)");
const { kind, modules, sources } = JSON.parse(readFileSync(request, "utf8"));
for (const [name, source] of Object.entries(modules)) {
  const file = posix.join(pyodide.FS.cwd(), `${name.replaceAll(".", "/")}.py`);
  pyodide.FS.mkdirTree(posix.dirname(file));
  pyodide.FS.writeFile(file, source);
}
const archive = pyodide.pyimport("jobs").answer(kind, pyodide.toPy(sources), pyodide.globals.get("boot"));
writeFileSync(answer, archive.toJs());
