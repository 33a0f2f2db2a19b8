// node run.mjs <pyodide folder> <request.json> <answer.zip>: answers a request with jobs.py.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [pyodideFolder, request, answer] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(pyodideFolder, "pyodide.mjs")));
const pyodide = await loadPyodide({
  indexURL: pyodideFolder,
  // Column numbers are a tenth of the download. Tracebacks keep their files and lines.
  env: { PYTHON_FROZEN_MODULES: "on", PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" },
});

pyodide.runPython("import sys; boot = sorted(sys.modules)");
pyodide.FS.mkdirTree("quadrille/site");
pyodide.FS.writeFile("quadrille/site/imports.py", readFileSync(new URL("../imports.py", import.meta.url)));
pyodide.FS.writeFile("jobs.py", readFileSync(new URL("jobs.py", import.meta.url)));
pyodide.FS.writeFile("request.json", readFileSync(request));
pyodide.runPython("import jobs; jobs.answer('request.json', 'answer.zip', boot)");
writeFileSync(answer, pyodide.FS.readFile("answer.zip"));
