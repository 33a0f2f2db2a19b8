"""Watches each import: to give a program the parts of its desktop, and to remember modules."""

import builtins
import gc
import importlib
import sys
from collections.abc import Mapping, Sequence
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType

from quadrille.programs import module_state
from quadrille.programs.halting import GAMES_FOLDER, PACKAGES_FOLDER
from quadrille.programs.page import Program
from quadrille.programs.part_loader import PartLoader

OURS = ("sitecustomize", "__main__", "js", "polyscript")
# They keep their state deep inside objects, so each run imports them anew.
ALWAYS_FORGOTTEN = {"calendar", "logging", "tempfile", "turtle", "uuid"}

real_import, real_import_module = builtins.__import__, importlib.import_module


class Imports:
    def __init__(self, program: Program, parts: PartLoader) -> None:
        self._folder, self._parts = GAMES_FOLDER + program.folder, parts
        self.local_modules: Sequence[str] = program.local_modules
        self._always_forgotten = ALWAYS_FORGOTTEN | parts.stand_ins
        self._at_start, self._seen = set(sys.modules), set[str]()
        sys.meta_path.insert(0, self)
        vars(builtins).update(__import__=self._import)
        vars(importlib).update(import_module=self._import_module)
        self._remember_new_modules()

    def find_spec(self, name: str, *_: object, **__: object) -> ModuleSpec | None:
        """Finds the author's `code.py` or `queue.py` before the library's, as a desktop does."""
        if name in self.local_modules:
            return PathFinder.find_spec(name, [self._folder])
        return None if _top(name) in self.local_modules else self._parts.find_stand_in(name)

    def forget_last_run(self) -> None:
        self._drop_modules()  # a function of its own, so that no local variable still holds one
        gc.collect()  # or a `__del__` would be called in the middle of the next run

    def _drop_modules(self) -> None:
        """What the library has finished importing stays. Compiled packages load only once."""
        new = {name: one for name, one in sys.modules.items() if name not in self._at_start}
        compiled = {_top(name) for name, module in new.items() if ".so" in _file_of(module)}
        library = sys.stdlib_module_names - self._always_forgotten
        for name, module in list(sys.modules.items()):
            is_local = _top(name) in self.local_modules or _file_of(module).startswith(self._folder)
            is_kept = _top(name) in compiled or (_top(name) in library and name in self._seen)
            if is_local or (name in new and not (is_kept or _is_ours(name))):
                del sys.modules[name]
                self._seen.discard(name)

    def _import(
        self,
        name: str,
        globals: Mapping[str, object] | None = None,
        locals: Mapping[str, object] | None = None,
        fromlist: Sequence[str] | None = (),
        level: int = 0,
    ) -> ModuleType:
        if not level:
            self._load_part(name, globals or sys._getframe(1).f_globals)
        module = real_import(name, globals, locals, fromlist or (), level)
        if len(sys.modules) != len(self._seen):
            self._remember_new_modules()
        return module

    def _import_module(self, name: str, package: str | None = None) -> ModuleType:
        self._load_part(name, sys._getframe(1).f_globals)
        module = real_import_module(name, package)
        self._remember_new_modules()
        return module

    def _load_part(self, name: str, importer: Mapping[str, object]) -> None:
        if (top := _top(name)) not in self._parts.by_import or top in self.local_modules:
            return
        file = str(importer.get("__file__"))
        is_for_package = file.startswith(PACKAGES_FOLDER) and top in ("termios", "tty")
        is_for_turtle = "turtle" in (top, importer.get("__name__"))
        if file.startswith(GAMES_FOLDER) or is_for_package or is_for_turtle:
            self._parts.load(self._parts.by_import[top])
        elif top in self._parts.stand_ins:  # `subprocess` takes any system with msvcrt for Windows
            raise ModuleNotFoundError(f"No module named {top!r}", name=top)

    def _remember_new_modules(self) -> None:
        """It waits until the library is done, as `csv` puts its dialects into `_csv`."""
        self._seen &= sys.modules.keys()
        new = {name: sys.modules[name] for name in sys.modules.keys() - self._seen}
        library = [name for name, module in new.items() if not _is_programs(module)]
        if not any(_is_being_imported(new[name]) for name in library):
            self._seen.update(new)
            for name in library:
                if not (_is_ours(name) or _top(name) in self._always_forgotten):
                    module_state.remember(name)


def _top(name: str) -> str:
    return name.partition(".")[0]


def _is_ours(name: str) -> bool:
    return _top(name) in OURS or name.lstrip("_").startswith(("quadrille", "pyodide", "pyscript"))


def _file_of(module: object) -> str:
    return str(getattr(module, "__dict__", {}).get("__file__"))


def _is_programs(module: object) -> bool:
    return _file_of(module).startswith((GAMES_FOLDER, PACKAGES_FOLDER))


def _is_being_imported(module: object) -> bool:
    spec = getattr(module, "__dict__", {}).get("__spec__")
    return getattr(spec, "_initializing", False)
