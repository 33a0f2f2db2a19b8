"""Serves imports from memory, and runs the game. Python imports a module of this name by itself.

zipimport would read and unmarshal each module twice. What leans on Pyodide's own workings is in
_quadrille_patches.py.
"""

# ruff: noqa: PTH103, PTH120, PTH123, PTH208, PTH211 (pathlib cannot be imported yet)

import builtins
import marshal
import os
import sys
from _frozen_importlib import ModuleSpec  # importlib itself is not within reach yet

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from types import CodeType, ModuleType
    from typing import Any
else:
    ModuleType = type(sys)

HOME = "/home/pyodide/"
DATA_PREFIX = "[data]/"
PYC_HEADER_SIZE = 16
MAY_AWAIT = 0x2000  # ast.PyCF_ALLOW_TOP_LEVEL_AWAIT


def read_file(path: str) -> memoryview:
    with open(path, "rb", buffering=0) as file:
        return memoryview(file.read())


def write_file(path: str, content: memoryview) -> None:
    os.makedirs(os.path.dirname(path), exist_ok=True)
    with open(path, "wb") as file:
        file.write(content)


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
            origin = HOME + file.removesuffix("c")
            spec = ModuleSpec(name, self, origin=origin)  # type: ignore[arg-type]
            spec.has_location = True
            if "/__init__." in file:
                spec.submodule_search_locations = [HOME + file.rpartition("/")[0]]
            return spec
        return None

    def get_data(self, path: str) -> bytes:
        return bytes(read_file(path))

    def get_resource_reader(self, name: str) -> object:
        from importlib.resources.readers import FileReader
        from types import SimpleNamespace

        return FileReader(SimpleNamespace(path=HOME + self._locate(name)))  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        exec(self.get_code(module.__name__), module.__dict__)
        sys.modules["_quadrille_patches"].after_import(module)

    def get_code(self, name: str) -> "CodeType":
        return self.code_in(self._locate(name))

    def code_in(self, file: str) -> "CodeType":
        if bytecode := self._files.get(file.removesuffix("c") + "c"):
            code: CodeType = marshal.loads(bytecode[PYC_HEADER_SIZE:])
        else:  # `serve` ships edited files as source
            name = file.partition("#")[0]
            code = compile(bytes(self._files[file]), name, "exec", MAY_AWAIT, True)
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


class SpareLibrary:
    """The last place to look: the standard modules that no import statement led to."""

    importer: MemoryImporter | None = None

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        if name.encode() not in bytes(files.get("spare.txt", b"")).split():
            return None
        if self.importer is None:
            try:
                packed = __import__("_quadrille_loader").read_spare_library().to_bytes()
                data = __import__("_lzma").LZMADecompressor().decompress(packed)
            except Exception as error:  # an ImportError would be taken to mean that there is none
                raise OSError(f'The standard module "{name}" could not be downloaded.') from error
            self.importer = MemoryImporter(unzip(memoryview(data)))
        return self.importer.find_spec(name, None)


def add_archive(array: "Any") -> None:
    """The loader calls this with the rest of the library, and then with the game."""
    for name, content in unzip(memoryview(array.to_bytes())).items():
        files[name] = content
        if name.startswith(DATA_PREFIX):
            write_file(HOME + name.removeprefix(DATA_PREFIX), content)


def link_into_home(folder: str) -> None:
    """So that a template game opens its files by their plain names too."""
    os.makedirs(folder, exist_ok=True)
    for name in os.listdir(folder):
        if not name.endswith(".py") and not os.path.lexists(HOME + name):
            os.symlink(f"{folder}/{name}", HOME + name)


def run(file: str, module: str = "", *, is_last: bool = False) -> object:
    """Runs a file as `__main__`. One that awaits gives a coroutine; see _quadrille_tasks.py."""
    patches.end_start_up()
    for name in os.listdir(HOME):  # what [files] put there comes before the library
        files.pop(name + "c", None)
    if module.startswith("games."):
        link_into_home(HOME + os.path.dirname(file))
    __import__("_quadrille_loader").written_files()  # all that is there by now is as published
    main = sys.modules["__main__"]
    if spec := importer.find_spec(module, None):  # importing it by name must not run it again
        package = module.rpartition(".")[0]
        vars(main).update(__spec__=spec, __file__=spec.origin, __package__=package)
        __import__(package)
        sys.modules[module] = vars(sys.modules[package])["main"] = main
    vars(builtins)["input"] = prompt_player  # PyScript's only says to use a worker
    try:
        outcome = eval(importer.code_in(file), vars(main))
    except SystemExit as exiting:
        if exiting.code:
            raise
        outcome = None
    if is_last:
        __import__("_quadrille_loader").main_has_run()
    return outcome


def prompt_player(prompt: object = "", /) -> str:
    import js

    if not isinstance(answer := js.prompt(str(prompt)), str):
        raise EOFError("The player cancelled the question.")
    return answer


library = unzip(read_file(next(entry for entry in sys.path if entry.endswith(".zip"))))
files = unzip(library["rest.zip"])
importer = MemoryImporter(files)
sys.meta_path.insert(0, importer)
sys.meta_path.append(SpareLibrary())
patches = __import__("_quadrille_patches")
patches.begin_start_up()
