"""The files that every game shares: Pyodide, PyScript and the common part of the library."""

import json
import re
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from quadrille.site.common.files import Files, HashedFolder, zipped
from quadrille.site.common.paths import WEB
from quadrille.site.common.text import read_text
from quadrille.site.runtime.archives import XZ_FOR_TABLES, xz
from quadrille.site.runtime.bytecode import IN_PYODIDE, compile_library, compile_sources
from quadrille.site.runtime.stdlib import Library

# PyScript fetches these whatever the configuration says. Its editor and terminal are left out.
PYSCRIPT_FILES = (
    "core",
    "deprecations-manager",
    "donkey",
    "error",
    "py-editor",
    "py-game",
    "py-terminal",
)
FIRST_MODULES = {"encodings", "encodings.aliases", "encodings.utf_8"}
# Two workers unpack the WebAssembly. Cutting it about where code gives way to data costs least.
FIRST_PART = 0.6525


@dataclass(frozen=True)
class Runtime:
    node_modules: Path
    library: Library
    pyodide: HashedFolder
    pyscript: HashedFolder
    python: HashedFolder
    boot: HashedFolder
    lock: dict[str, Any]

    @cached_property
    def files(self) -> Files:
        return self.pyodide.files | self.pyscript.files | self.python.files | self.boot.files

    @property
    def urls(self) -> dict[str, str]:
        return {
            "interpreter": self.boot.path + "interpreter.js",
            "pyodide": self.pyodide.path,
            "pyscript": self.pyscript.path + "core.js",
            "library": self.python.path,
        }

    @cached_property
    def spare_library(self) -> HashedFolder:
        """The rest of the standard library, for a page to fetch if Python asks for any of it."""
        rest = zipped(self.library.files(self.library.spare))
        return HashedFolder("spare-library", {"spare.xz.bin": xz(rest, self.node_modules.parent)})


@cache
def load_library(node_modules: Path) -> Library:
    return Library(compile_library(node_modules))


@cache
def load_runtime(node_modules: Path) -> Runtime:
    library = load_library(node_modules)
    names = (
        "sitecustomize.py",
        "_quadrille_patches.py",
        "_quadrille_tasks.py",
        "_quadrille_flush.py",
    )
    ours = compile_sources(node_modules, {name: read_text(IN_PYODIDE / name) for name in names})
    # zipimport is slow to list an archive, so it is shown only what precedes sitecustomize.
    first = library.files(FIRST_MODULES) | {"sitecustomize.pyc": ours.pop("sitecustomize.pyc")}
    patches = {"_quadrille_patches.pyc": ours.pop("_quadrille_patches.pyc")}
    first["rest.zip"] = zipped(library.files(library.first - FIRST_MODULES) | patches)
    later = library.files(library.common - library.first) | ours
    later["spare.txt"] = " ".join(sorted(library.spare)).encode()
    pyodide, cache = node_modules / "pyodide", node_modules.parent
    wasm = (pyodide / "pyodide.asm.wasm").read_bytes()
    cut = round(len(wasm) * FIRST_PART)
    interpreter = {  # not every host knows .mjs or .wasm
        "pyodide.js": (pyodide / "pyodide.mjs").read_bytes(),
        "pyodide.asm.js": (pyodide / "pyodide.asm.mjs").read_bytes(),
        "wasm.xz.bin": xz(wasm[:cut], cache),
        "wasm-end.xz.bin": xz(wasm[cut:], cache, XZ_FOR_TABLES),
    }
    python = {"first.xz.bin": xz(zipped(first), cache), "later.xz.bin": xz(zipped(later), cache)}
    pyscript = {
        path.name: path.read_bytes()
        for path in sorted((node_modules / "@pyscript/core/dist").glob("*.js"))
        if re.sub(r"(-[\w-]{8})?\.js$", "", path.name) in PYSCRIPT_FILES
    }
    # Pyodide's lock file lists hundreds of packages that the site does not ship.
    lock = json.loads((pyodide / "pyodide-lock.json").read_bytes()) | {"packages": {}}
    return Runtime(
        node_modules,
        library,
        HashedFolder("pyodide", interpreter),
        HashedFolder("pyscript", pyscript),
        HashedFolder("python", python),
        HashedFolder("boot", {"interpreter.js": read_text(WEB / "loader/interpreter.js").encode()}),
        lock,
    )
