"""Compiling to .pyc with the pinned Pyodide under Node. Results are cached by their inputs."""

import atexit
import hashlib
import json
import subprocess
from functools import cache
from pathlib import Path
from zipfile import ZipFile

from quadrille.site.common.errors import BuildError
from quadrille.site.common.files import Files
from quadrille.site.common.text import read_text
from quadrille.site.runtime import syntax
from quadrille.site.toolchain import node
from quadrille.site.toolchain.locks import made_once
from quadrille.site.toolchain.virtualenv import run

IN_PYODIDE = Path(__file__).with_name("in_pyodide")
RUNNER = IN_PYODIDE / "run.mjs"
JOBS = (RUNNER, IN_PYODIDE / "jobs.py", Path(syntax.__file__))  # all that runs in Node
KEPT_COMPILATIONS = 40

Bytecode = dict[tuple[str, str], bytes]  # by path and source


def compile_library(node_modules: Path) -> dict[str, bytes]:
    """Every standard-library module as .pyc, and survey.json (see in_pyodide/jobs.py)."""
    return _unzipped(_library_zip(node_modules))


def compile_sources(node_modules: Path, sources: dict[str, str]) -> dict[str, bytes]:
    """A .pyc for each source, by path.

    One changed source recompiles them all: marshal's bytes depend on what was compiled earlier
    in the same interpreter, and a build must not depend on the builds before it.
    """
    library = _library_zip(node_modules)
    return _unzipped(_ask(node_modules, library, "sources", sources, "Compiling the games …"))


def compile_all(node_modules: Path, programs: list[dict[str, str]]) -> Bytecode:
    sources = {path: text for program in programs for path, text in program.items()}
    compiled = compile_sources(node_modules, sources)
    return {(path, text): compiled[path + "c"] for path, text in sources.items()}


def modules_of(sources: dict[str, str], bytecode: Bytecode) -> Files:
    """What `serve` has not compiled goes as source, since Node takes a second to start."""
    compiled = {path: bytecode.get((path, text)) for path, text in sources.items()}
    return {
        path + "c" * bool(code): code or sources[path].encode() for path, code in compiled.items()
    }


def scan_source(node_modules: Path, source: str, package: str, is_main: bool) -> syntax.Scan:
    """`imports.scan` in Pyodide's Python, which may know syntax that the build's does not."""
    process = scanner(node_modules)
    assert process.stdin is not None
    assert process.stdout is not None
    print(json.dumps([source, package, is_main]), file=process.stdin, flush=True)
    if not (answer := process.stdout.readline()):
        scanner.cache_clear()
        raise BuildError("Pyodide could not read the Python sources.")
    found = syntax.Scan(*json.loads(answer))
    return found._replace(imports=[syntax.Import(*one) for one in found.imports])


@cache
def scanner(node_modules: Path) -> "subprocess.Popen[str]":
    """A Pyodide that stays for as long as we do, so that only the first question waits for it."""
    command = [*node.command("node"), RUNNER, node_modules / "pyodide", _library_zip(node_modules)]
    pipe = subprocess.PIPE
    process = subprocess.Popen(command, stdin=pipe, stdout=pipe, encoding="utf-8")
    atexit.register(process.communicate)
    return process


def _library_zip(node_modules: Path) -> Path:
    """Every later job runs on it, as Pyodide spends most of a start compiling its own library."""
    as_source = node_modules / "pyodide" / "python_stdlib.zip"
    return _ask(node_modules, as_source, "library", {}, "Compiling the standard library (once) …")


def _ask(node_modules: Path, library: Path, kind: str, sources: dict[str, str], doing: str) -> Path:
    request = json.dumps({"kind": kind, "sources": dict(sorted(sources.items()))}).encode()
    key = hashlib.sha256(request + "".join(map(read_text, JOBS)).encode()).hexdigest()
    folder = node_modules.parent

    def make(answer: Path) -> None:
        print(doing, flush=True)
        (asked := answer.with_name("request.json")).write_bytes(request)
        run(
            [*node.command("node"), RUNNER, node_modules / "pyodide", library, asked, answer],
            "Pyodide could not compile the Python sources.",
        )
        by_age = sorted(folder.glob(f"{kind}-*.zip"), key=lambda path: path.stat().st_mtime)
        for stale in by_age[:-KEPT_COMPILATIONS]:
            stale.unlink()

    return made_once(folder / f"{kind}-{key[:16]}.zip", make)


def _unzipped(file: Path) -> dict[str, bytes]:
    with ZipFile(file) as archive:
        return {name: archive.read(name) for name in archive.namelist()}
