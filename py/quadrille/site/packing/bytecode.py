"""Compiling to .pyc with the pinned Pyodide under Node. Results are cached by their inputs."""

import hashlib
import json
from pathlib import Path
from zipfile import ZipFile

from quadrille.site.inputs.text import read_text
from quadrille.site.packing import imports
from quadrille.site.toolchain import node
from quadrille.site.toolchain.sharing import made_once
from quadrille.site.toolchain.virtualenv import run

IN_PYODIDE = Path(__file__).with_name("in_pyodide")
RUNNER = IN_PYODIDE / "run.mjs"
# The modules that run inside Pyodide, by the names that they are imported under.
MODULES = {"jobs": IN_PYODIDE / "jobs.py", imports.__name__: Path(imports.__file__)}
KEPT_COMPILATIONS = 40


def compile_library(node_modules: Path) -> dict[str, bytes]:
    """Every standard-library module as .pyc, and survey.json (see in_pyodide/jobs.py)."""
    return _ask(node_modules, "library", {}, "Compiling the standard library (once) …")


def compile_sources(node_modules: Path, sources: dict[str, str]) -> dict[str, bytes]:
    """A .pyc for each source, by path.

    One changed source recompiles them all: marshal's bytes depend on what was compiled earlier
    in the same interpreter, and a build must not depend on the builds before it.
    """
    return _ask(node_modules, "sources", sources, "Compiling the games …")


def scan_source(node_modules: Path, source: str, package: str, is_main: bool) -> imports.Scan:
    """`imports.scan` in Pyodide's Python, which may know syntax that the build's does not."""
    arguments = {"arguments": json.dumps([source, package, is_main])}
    answer = _ask(node_modules, "scan", arguments, "Asking Pyodide about some syntax …")
    found = imports.Scan(*json.loads(answer["scan.json"]))
    return found._replace(imports=[imports.Import(*one) for one in found.imports])


def _ask(node_modules: Path, kind: str, sources: dict[str, str], doing: str) -> dict[str, bytes]:
    modules = {name: read_text(path) for name, path in MODULES.items()}
    request = json.dumps(
        {"kind": kind, "modules": modules, "sources": dict(sorted(sources.items()))}
    ).encode()
    key = hashlib.sha256(request + RUNNER.read_bytes()).hexdigest()
    cache = node_modules.parent

    def make(answer: Path) -> None:
        print(doing, flush=True)
        (asked := answer.with_name("request.json")).write_bytes(request)
        run(
            [*node.command("node"), RUNNER, node_modules / "pyodide", asked, answer],
            "Pyodide could not compile the Python sources.",
        )
        by_age = sorted(cache.glob(f"{kind}-*.zip"), key=lambda path: path.stat().st_mtime)
        for stale in by_age[:-KEPT_COMPILATIONS]:
            stale.unlink()

    with ZipFile(made_once(cache / f"{kind}-{key[:16]}.zip", make)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}
