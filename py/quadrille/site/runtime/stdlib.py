"""Pyodide's standard library, and which part of it a game needs."""

import json
from collections.abc import Collection, Iterable

PACKAGE_LOADER = "pyodide._package_loader"
# What sitecustomize.py keeps from loading at the start, though any game may come to need it.
PUT_OFF = {"asyncio", "_colorize", "pyodide.webloop"}
# Modules that the runtime makes itself, each with what it imports from the library.
PROVIDED = {
    "js": (),
    "pyodide_js": (PACKAGE_LOADER,),
    "polyscript": (),
    "pyscript": ("asyncio", "base64", "html", "inspect", "json"),
    "_pyscript": (),
    "_quadrille_tasks": (),
}
# Imported while Python starts, by sitecustomize.py, by frozen modules and by Pyodide's C code.
AT_START = ("pathlib", "warnings", "traceback")
# For the kit, which nearly every game uses.
COMMON = {"json", "random", "typing", "dataclasses"}
# Imported by the interpreter's C code, which no scan of Python sources can see.
ALWAYS = ("encodings.ascii", "encodings.latin_1", "encodings.unicode_escape", "_pylong")
BEHIND_WORDS = {"strptime": "_strptime", "unparse": "_ast_unparse"}
# pathlib would bring 400 KB of networking for two methods.
ONLY_FOR_WORDS = {("pathlib", "urllib"): {"as_uri", "from_uri"}}
BEHIND_MODULES = {
    "sysconfig": "_sysconfigdata__emscripten_wasm32-emscripten",
    "decimal": "numbers",
    "zoneinfo": "datetime",
    "socket": "encodings.idna",
    "pickle": "_compat_pickle",
}
# These parts of the boot set import their children by name, but those are found separately.
PICKED_FROM = ("encodings", "pyodide", "_pyodide", "importlib")


class Library:
    def __init__(self, compiled: dict[str, bytes]) -> None:
        survey = json.loads(compiled["survey.json"])
        self._compiled = compiled
        self._modules: dict[str, dict[str, list[str]]] = survey["modules"]
        self._paths: dict[str, str] = {n: facts["path"] for n, facts in survey["modules"].items()}
        self._behind_words: dict[str, str] = survey["codecs"] | BEHIND_WORDS
        self._built_in: set[str] = set(survey["built_in"])
        self._broken: set[str] = set(survey["broken"])
        self._built_in |= {"importlib._bootstrap", "importlib._bootstrap_external"}  # as aliases
        # os.path and collections.abc are real modules that have no file of their own.
        self._known = {*self._modules, *self._built_in, "os.path", "collections.abc"}
        stock = {*survey["boot"], *ALWAYS}  # what an ordinary Pyodide has loaded
        roots = {name for name in stock if name.split(".")[0] in PICKED_FROM} | {*AT_START, *ALWAYS}
        self.to_start = self._eagerly(roots, stock - PUT_OFF - {PACKAGE_LOADER})
        self.boot = self._eagerly({*roots, *PUT_OFF, *COMMON}, stock - {PACKAGE_LOADER, "ssl"})

    def _eagerly(self, roots: set[str], among: set[str]) -> set[str]:
        """All that importing `roots` loads."""
        reached = list(roots & among)
        for name in reached:
            needs = {name.rpartition(".")[0], *self._modules[name]["eager"]}
            reached += needs & among - set(reached)
        return set(reached)

    def has(self, module: str) -> bool:
        top = module.partition(".")[0]
        if top in self._broken:
            return False
        return top in PROVIDED or module in self._known

    def needed_for(self, imports: Iterable[str], words: Collection[str]) -> set[str]:
        """The modules beyond the boot set that code with these imports and words can reach.

        Imports inside functions are followed too, except in boot modules that the code does not
        name itself: through those, nearly everything reaches nearly everything.
        """
        named = {*imports, *(self._behind_words[w] for w in words if w in self._behind_words)}
        named |= {need for name in named for need in PROVIDED.get(name.partition(".")[0], ())}
        reached: set[str] = set()
        waiting = list(named)
        while waiting:
            name = waiting.pop()
            if name in reached or name not in self._modules:
                continue
            reached.add(name)
            if name not in self.boot:  # what a boot module imports at once is in the boot set
                waiting += [name.rpartition(".")[0], *self._modules[name]["eager"]]
            if name in named or name not in self.boot:
                for lazy in (*self._modules[name]["lazy"], BEHIND_MODULES.get(name, "")):
                    wanting = ONLY_FOR_WORDS.get((name, lazy.partition(".")[0]))
                    waiting += [lazy] * (wanting is None or not wanting.isdisjoint(words))
                if name not in (*PICKED_FROM, "pathlib"):  # many import their children by name
                    waiting += self._children(name)
        return reached - self.boot

    @property
    def beyond_boot(self) -> set[str]:
        return {name for name in self._modules if self.has(name)} - self.boot

    def files(self, modules: set[str]) -> dict[str, bytes]:
        paths = (self._paths[name] for name in modules - self._built_in)
        return {path: self._compiled[path] for path in paths}

    def _children(self, package: str) -> list[str]:
        children = (name for name in self._modules if name.rpartition(".")[0] == package)
        return [name for name in children if not name.endswith((".__main__", ".tool"))]
