"""Shortens Pyodide's start. Python imports a module of this name by itself, before any other.

It does two things. It serves imports from memory, since zipimport reads and unmarshals each
module twice. And it puts off modules that Pyodide and PyScript import but a game may never use.
"""

import gc
import marshal
import sys
from _frozen_importlib import ModuleSpec  # importlib itself is not within reach yet

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from types import CodeType, ModuleType
else:
    ModuleType = type(sys)

GAME_ARCHIVE = "/lib/game.zip"
PYC_HEADER_SIZE = 16

DEFERRED = ("asyncio", "_colorize", "pyodide._package_loader", "pyodide.webloop", "pyscript")


def read_file(path: str) -> memoryview:
    with open(path, "rb", buffering=0) as file:  # noqa: PTH123 (pathlib is not loaded yet)
        return memoryview(file.read())


def unzip(data: memoryview) -> dict[str, memoryview]:
    """The files of an uncompressed zip, found by walking its local headers."""
    files, at = {}, 0
    while bytes(data[at : at + 4]) == b"PK\3\4":
        start = at + 30 + int.from_bytes(data[at + 26 : at + 28], "little")
        end = start + int.from_bytes(data[at + 18 : at + 22], "little")
        files[str(data[at + 30 : start], "utf-8")] = data[start:end]
        at = end
    return files


class MemoryImporter:
    def __init__(self, files: dict[str, memoryview]) -> None:
        self._files = files

    def find_spec(
        self, name: str, path: "Sequence[str] | None", target: "ModuleType | None" = None
    ) -> ModuleSpec | None:
        if file := self._locate(name):
            spec = ModuleSpec(name, self, origin=file, is_package="/__init__." in file)  # type: ignore[arg-type]
            spec.has_location = True
            return spec
        return None

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        exec(self.get_code(module.__name__), module.__dict__)
        # Pyodide gives asyncio the browser's event loop while starting. That was put off too.
        if module.__name__ == "asyncio":
            __import__("pyodide.webloop")
        elif module.__name__ == "pyodide.webloop":
            module._initialize_event_loop()

    def get_code(self, name: str) -> "CodeType":
        file = self._locate(name)
        if file.endswith(".py"):  # `serve` ships edited files as source
            return compile(bytes(self._files[file]), file, "exec", dont_inherit=True)
        code: CodeType = marshal.loads(self._files[file][PYC_HEADER_SIZE:])
        return code

    def get_source(self, name: str) -> str | None:
        file = self._locate(name)
        return str(self._files[file], "utf-8") if file.endswith(".py") else None

    def _locate(self, name: str) -> str:
        stem = name.replace(".", "/")
        for ending in (".pyc", "/__init__.pyc", ".py", "/__init__.py"):
            if stem + ending in self._files:
                return stem + ending
        return ""


class Deferred(ModuleType):
    """Stands in for a module until something is asked of it."""

    def __getattr__(self, attribute: str) -> object:
        if attribute.startswith("__"):
            raise AttributeError(attribute)
        if sys.modules.get(self.__name__) is self:
            del sys.modules[self.__name__]
        __import__(self.__name__)
        return getattr(sys.modules[self.__name__], attribute)


def end_start_up() -> None:
    """From here on, `import` gives the real modules. The page calls this before the game."""
    for name in DEFERRED:
        if isinstance(sys.modules.get(name), Deferred):
            del sys.modules[name]
    gc.freeze()  # start-up's objects live for good, so collections need never visit them
    gc.enable()


def begin_start_up() -> None:
    gc.disable()
    library = unzip(read_file(next(entry for entry in sys.path if entry.endswith(".zip"))))
    files = unzip(library["rest.zip"]) | unzip(read_file(GAME_ARCHIVE))
    sys.meta_path.insert(0, MemoryImporter(files))
    sys.modules.update({name: Deferred(name) for name in DEFERRED})

    # All that Pyodide asks of these two while it starts.
    from pathlib import Path
    from site import getsitepackages

    vars(sys.modules["pyodide.webloop"]).update(_initialize_event_loop=lambda: None)
    vars(sys.modules["pyodide._package_loader"]).update(
        SITE_PACKAGES=Path(getsitepackages()[0]),
        DSO_DIR=Path("/usr/lib"),
        init_loaded_packages=lambda: None,
    )


begin_start_up()
