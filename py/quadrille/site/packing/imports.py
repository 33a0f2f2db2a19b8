"""What a Python source imports. This also runs inside Pyodide, on the standard library."""

import ast
from collections.abc import Iterator
from importlib.util import resolve_name
from typing import NamedTuple

# Library functions that only serve a module's own command line or self-test.
_DEVELOPER_ONLY = ("main", "_main", "test", "_test", "_parse_args", "_test_generator")


class Import(NamedTuple):
    module: str
    line: int
    lazy: bool  # made inside a function
    required: bool  # False under `except ImportError`, and for the `b` of `from a import b`


def find_imports(tree: ast.Module, package: str, *, library: bool = False) -> list[Import]:
    def walk(node: ast.AST, lazy: bool, required: bool) -> Iterator[Import]:
        children = list(ast.iter_child_nodes(node))
        if library:  # skipping expressions makes the survey several times quicker
            children = [child for child in children if not isinstance(child, ast.expr)]
        match node:
            case ast.Import():
                yield from (Import(a.name, node.lineno, lazy, required) for a in node.names)
            case ast.ImportFrom():
                base = resolve_name("." * node.level + (node.module or ""), package)
                yield Import(base, node.lineno, lazy, required)
                yield from (
                    Import(f"{base}.{a.name}", node.lineno, lazy, False) for a in node.names
                )
            case ast.Call(
                func=ast.Name("__import__" | "import_module") | ast.Attribute(attr="import_module"),
                args=[ast.Constant(str(name))],
            ):
                yield Import(name, node.lineno, lazy, required)
            case ast.FunctionDef() | ast.AsyncFunctionDef():
                lazy = True
                if library and node.name in _DEVELOPER_ONLY:
                    children = []
            case ast.If() if _never_holds(node.test):
                children = list(node.orelse)
            case ast.Try() if any(_catches_import_error(handler) for handler in node.handlers):
                required = False
        for child in children:
            yield from walk(child, lazy, required)

    return list(walk(tree, lazy=False, required=True))


def find_words(tree: ast.Module) -> set[str]:
    """Strings and attribute names. They betray codecs, and imports made by C code."""
    words = set()
    for node in ast.walk(tree):
        match node:
            case ast.Constant(str(word)) | ast.Attribute(attr=word) | ast.alias(name=word):
                words.add(as_word(word))
    return words


def as_word(text: str) -> str:
    return text[:32].lower().replace("-", "_").replace(" ", "_")


def _never_holds(test: ast.expr) -> bool:
    match test:
        case ast.Name("TYPE_CHECKING") | ast.Attribute(attr="TYPE_CHECKING") | ast.Constant(False):
            return True
        case ast.Compare(ast.Name("__name__"), [ast.Eq()], [ast.Constant("__main__")]):
            return True
    return False


def _catches_import_error(handler: ast.ExceptHandler) -> bool:
    names = ast.walk(handler.type) if handler.type else ()
    caught = {name.id for name in names if isinstance(name, ast.Name)}
    return bool(caught & {"ImportError", "ModuleNotFoundError"})
