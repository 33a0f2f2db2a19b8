"""Pyodide's standard library, and which part of it comes with a game.

That part is only what to fetch early. A page fetches the rest if Python asks for it.
"""

import json
import sysconfig
from collections.abc import Iterable
from pathlib import Path

from quadrille.site.common.errors import BuildError
from quadrille.site.common.text import read_text

# Pyodide has `shelve`, but not the databases beneath it.
ADDED_MODULES = ("dbm/__init__.py", "dbm/dumb.py")
PACKAGE_LOADER = "pyodide._package_loader"
# What _quadrille_patches.py keeps from loading at the start, though any game may come to need it.
DEFERRED = {"asyncio", "_colorize", "pyodide.webloop"}
# Modules that the runtime makes itself, each with what it imports from the library.
PROVIDED = {
    "js": (),
    "pyodide_js": (),
    "polyscript": (),
    "pyscript": ("asyncio", "base64", "html", "inspect", "json"),
    "_pyscript": (),
    "_quadrille_loader": (),
    "_quadrille_tasks": (),
}
# What these import as they load, from C or by a computed name.
HIDDEN_IMPORTS = {
    "decimal": "numbers",
    "sysconfig": "_sysconfigdata__emscripten_wasm32-emscripten",
    "zoneinfo": "datetime",
}
# Imported while Python starts, by sitecustomize.py, by frozen modules and by Pyodide's C code.
AT_START = {"pathlib", "warnings", "traceback"}
STARTING_PACKAGES = ("encodings", "pyodide", "_pyodide", "importlib")
# For the kit, which nearly every game uses.
COMMON = {"json", "random", "typing", "dataclasses"}
# What the interpreter's C code most often imports.
FROM_C = {"encodings.ascii", "encodings.latin_1", "encodings.unicode_escape", "_pylong"}


class Library:
    """`first` is what Python needs to start. `common` is all that every game gets."""

    def __init__(self, compiled: dict[str, bytes]) -> None:
        index = json.loads(compiled["index.json"])  # see in_pyodide/jobs.py
        self._compiled = compiled
        self._modules: dict[str, dict[str, list[str]]] = index["modules"]
        self._paths: dict[str, str] = {n: facts["path"] for n, facts in index["modules"].items()}
        self._broken: set[str] = set(index["broken"])
        self._built_in = {
            *index["built_in"],
            "importlib._bootstrap",
            "importlib._bootstrap_external",
        }
        # os.path and collections.abc are real modules that have no file of their own.
        self._names = {*self._modules, *self._built_in, "os.path", "collections.abc"}

        loaded = {*index["loaded"], *FROM_C} - {PACKAGE_LOADER}  # by an unpatched Pyodide
        roots = {name for name in loaded if name.split(".")[0] in STARTING_PACKAGES}
        roots |= AT_START | FROM_C
        self.first = self._loaded_by(roots, among=loaded - DEFERRED)
        self.common = self._loaded_by(roots | DEFERRED | COMMON, among=loaded - {"ssl"})

    def _loaded_by(self, roots: set[str], among: set[str]) -> set[str]:
        reached = list(roots & among)
        for name in reached:
            imported = {name.rpartition(".")[0], *self._modules[name]["imports"]}
            reached += imported & among - set(reached)
        return set(reached)

    def has(self, module: str) -> bool:
        top = module.partition(".")[0]
        return top not in self._broken and (top in PROVIDED or module in self._names)

    def imported_by(self, names: Iterable[str]) -> set[str]:
        """The modules beyond the common ones that import statements lead to from these."""
        queue = list(names)
        queue += [need for name in queue for need in PROVIDED.get(name.partition(".")[0], ())]
        reached: set[str] = set()
        for name in queue:
            if name in self._modules and name not in self.common and name not in reached:
                reached.add(name)
                module = self._modules[name]
                queue += [name.rpartition(".")[0], *module["imports"], *module["lazy_imports"]]
                queue.append(HIDDEN_IMPORTS.get(name, name))
                queue += self._submodules(name)  # many packages import theirs by a computed name
        return reached

    @property
    def spare(self) -> set[str]:
        return {name for name in self._modules if self.has(name)} - self.common

    def files(self, modules: set[str]) -> dict[str, bytes]:
        paths = (self._paths[name] for name in modules - self._built_in)
        return {path: self._compiled[path] for path in paths}

    def _submodules(self, package: str) -> list[str]:
        children = (name for name in self._modules if name.rpartition(".")[0] == package)
        return [name for name in children if not name.endswith((".__main__", ".tool"))]


def source_from_this_python(path: str) -> str:
    """For a standard module that Pyodide lacks. So it is the one that the author ran."""
    file = Path(sysconfig.get_path("stdlib"), path)
    if not file.exists():
        raise BuildError(
            f"This Python has no {path} to publish. Install the rest of its library, such as the "
            "package python3-tkinter, or build with a Python from python.org."
        )
    return read_text(file)
