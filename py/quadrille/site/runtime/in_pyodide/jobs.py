"""Work that only the pinned Pyodide can do, because bytecode belongs to one Python version."""

import ast
import gc
import importlib.machinery
import importlib.util
import json
import marshal
import re
import sys
from encodings.aliases import aliases
from io import BytesIO
from zipfile import ZipFile

from quadrille.site.runtime.syntax import as_word, find_imports, scan

UNCHECKED_HASH = (1).to_bytes(4, "little")
QUOTED_WORD = re.compile(rb"""["']([\w-]{3,24})["']""")
# These act when imported, so they are not tried.
NEVER_IMPORTED = {"antigravity", "this", "__hello__", "__phello__"}
# Nothing reads the docstrings or the functions' type hints of these while a game runs.
MACHINERY = ("quadrille/browser/", "quadrille/programs/", "quadrille/saves/", "quadrille/tours/")


def answer(kind: str, sources: dict[str, str], boot: list[str]) -> bytes:
    """A zip of the standard library surveyed, or of the sources compiled."""
    gc.disable()  # syntax trees hold no cycles, and searching them for some is slow
    with ZipFile(output := BytesIO(), "w") as archive:
        if kind == "library":
            survey(archive, boot)
        else:
            for path, source in sources.items():
                archive.writestr(path + "c", to_pyc(source.encode(), path, optimize=0))
    return output.getvalue()


def scan_line(arguments: str) -> str:
    return json.dumps(scan(*json.loads(arguments)))


def to_pyc(source: bytes, path: str, optimize: int) -> bytes:
    name = path.partition("#")[0]  # a page's inline scripts are numbered after its name
    text, level = (without_hints(source), 2) if path.startswith(MACHINERY) else (source, optimize)
    code = compile(text, name, "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT, True, level)
    header = importlib.util.MAGIC_NUMBER + UNCHECKED_HASH + importlib.util.source_hash(source)
    return header + marshal.dumps(code)


def without_hints(source: bytes) -> ast.Module:
    """A function's type hints compile to a second function. A class's are left: they are fields."""
    for node in ast.walk(tree := ast.parse(source)):
        if isinstance(node, ast.arg):
            node.annotation = None
        elif isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            node.returns = None
    return tree


def survey(archive: ZipFile, boot: list[str]) -> None:
    library = ZipFile(next(entry for entry in sys.path if entry.endswith(".zip")))
    paths = {
        path.removesuffix(".py").removesuffix("/__init__").replace("/", "."): path
        for path in sorted(library.namelist())
        if path.endswith(".py")
    }
    codecs = {name.partition(".")[2]: name for name in paths if name.startswith("encodings.")}
    codecs |= {alias: codecs[name] for alias, name in aliases.items() if name in codecs}
    codecs = {word: name for word, name in codecs.items() if not word.isdigit()}
    modules = {}
    for name, path in paths.items():
        source = library.read(path)
        archive.writestr(path + "c", to_pyc(source, path, optimize=2))  # without docstrings
        tree = ast.parse(source)
        found = find_imports(tree, path.rpartition("/")[0].replace("/", "."), library=True)
        lazy = {one.module for one in found if one.lazy}
        if not name.startswith("encodings"):
            words = (as_word(word.decode()) for word in QUOTED_WORD.findall(source))
            lazy |= {codecs[word] for word in words if word in codecs}
        modules[name] = {
            "path": path + "c",
            "eager": sorted({one.module for one in found if not one.lazy} & paths.keys()),
            "lazy": sorted(lazy & paths.keys()),
        }
    tops = sorted({name for name in paths if name.isidentifier()} - NEVER_IMPORTED)
    facts = {
        "modules": modules,
        "codecs": codecs,
        "boot": [name for name in boot if name in paths],
        "built_in": sorted({*sys.builtin_module_names, *filter(is_frozen, paths)}),
        "broken": [name for name in tops if not can_import(name)],
    }
    archive.writestr("survey.json", json.dumps(facts))


def is_frozen(name: str) -> bool:
    return importlib.machinery.FrozenImporter.find_spec(name) is not None


def can_import(name: str) -> bool:
    try:
        importlib.import_module(name)
    except ImportError:
        return False
    return True
