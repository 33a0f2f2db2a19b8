"""What a Python source imports and does. This also runs inside Pyodide."""

import ast
import warnings
from collections.abc import Iterator, Sequence
from importlib.util import resolve_name
from inspect import CO_COROUTINE
from typing import NamedTuple

# Library functions that only serve a module's own command line or self-test.
_DEVELOPER_ONLY = ("main", "_main", "test", "_test", "_parse_args", "_test_generator")


class Import(NamedTuple):
    module: str
    line: int
    lazy: bool  # made inside a function
    required: bool  # False under `except ImportError`, and for the `b` of `from a import b`
    conditional: bool = False  # made under an `if`, a loop, a `match` or a `try`

    @property
    def is_sure(self) -> bool:
        """Whether it is made whenever its module is imported."""
        return not (self.lazy or self.conditional)


class Scan(NamedTuple):
    source: str  # as it is to be compiled
    error: str = ""  # with its line
    imports: Sequence[Import] = ()
    words: Sequence[str] = ()
    uses: Sequence[str] = ()  # names in full, such as "pyodide.code.run_js" or "open"
    awaits: bool = False  # outside any function
    imports_unknown: bool = False  # by a name that is computed
    writes: bool = False  # to a file
    docstring: str = ""
    texts: Sequence[str] = ()  # its strings. In an f-string, * stands for each field.
    calls: Sequence[Sequence[str]] = ()  # each function whose first argument is a string, with it
    defines: Sequence[str] = ()  # the names that it binds, with * for `import *`


def scan(source: str, package: str, is_main: bool) -> Scan:
    try:
        with warnings.catch_warnings(action="ignore"):
            if is_main:
                source = _awaiting_runs(source)
            tree = ast.parse(source)
            # Some errors, such as a stray `return`, show only now.
            code = compile(tree, "", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT * is_main, True)
        imports = find_imports(tree, package, is_main=is_main)
    except SyntaxError as error:
        return Scan(source, f"line {error.lineno}: syntax error: {error.msg}")
    except (ImportError, ValueError) as error:
        return Scan(source, str(error))
    return Scan(
        source,
        imports=imports,
        words=sorted(find_words(tree)),
        uses=sorted(_uses(tree)),
        awaits=bool(code.co_flags & CO_COROUTINE),
        imports_unknown=any(map(_imports_unknown, ast.walk(tree))),
        writes=any(map(_writes, ast.walk(tree))),
        docstring=ast.get_docstring(tree) or "",
        texts=sorted(set(filter(None, map(_text_of, ast.walk(tree))))),
        calls=sorted(set(filter(None, map(_call_with_text, ast.walk(tree))))),
        defines=sorted(set(filter(None, map(_name_defined, ast.walk(tree))))),
    )


def _awaiting_runs(source: str) -> str:
    """A top-level `asyncio.run(x)` becomes `await x`, since few browsers can block."""
    lines, waiting = source.encode().split(b"\n"), list[ast.AST](ast.parse(source).body)
    for node in waiting:
        match node:
            case ast.Expr(call) | ast.Assign(value=call) if (
                isinstance(call, ast.Call) and len(call.args) == 1 and not call.keywords
            ):
                line, start = lines[call.lineno - 1], call.col_offset
                if line.startswith(b"asyncio.run(", start):
                    lines[call.lineno - 1] = line[:start] + b"await      (" + line[start + 12 :]
            case ast.If() | ast.Try() | ast.With() | ast.For() | ast.While():
                waiting += ast.iter_child_nodes(node)
    return b"\n".join(lines).decode()


def _imports_unknown(node: ast.AST) -> bool:
    match node:
        case ast.Call(
            ast.Name("__import__" | "import_module" | "exec") | ast.Attribute(attr="import_module"),
            args,
        ):
            is_plain = len(args) == 1 and isinstance(args[0], ast.Constant)
            return not is_plain or getattr(node.func, "id", "") == "exec"
    return False


def _writes(node: ast.AST) -> bool:
    match node:
        case ast.Call(ast.Name("open") | ast.Attribute(attr="open"), args, keywords):
            for value in (*args, *(one.value for one in keywords)):
                mode = set(_text_of(value))
                if mode <= set("rwaxbt+") and mode & set("wax+"):
                    return True
            return isinstance(node.func, ast.Name) and any(not _text_of(one) for one in args[1:2])
        case ast.Attribute(attr="write_text" | "write_bytes"):
            return True
        case ast.alias(name) | ast.ImportFrom(str(name)):
            return name in ("dbm", "shelve", "shutil", "sqlite3")
    return False


def _text_of(node: ast.AST) -> str:
    match node:
        case ast.Constant(str(text)):
            return text
        case ast.JoinedStr(parts):
            return "".join(_text_of(part) or "*" for part in parts)
    return ""


def _call_with_text(node: ast.AST) -> tuple[str, str] | None:
    match node:
        case ast.Call(ast.Name(name) | ast.Attribute(attr=name), [first, *_]) if _text_of(first):
            return name, _text_of(first)
    return None


def _name_defined(node: ast.AST) -> str:
    match node:
        case ast.FunctionDef(name) | ast.ClassDef(name) | ast.Name(name, ast.Store()):
            return name
        case ast.alias(name, other):
            return other or name
    return ""


def _uses(tree: ast.Module) -> set[str]:
    """Each name that it imports or reads, spelt out through its imports."""
    nodes, origins, starred = list(ast.walk(tree)), dict[str, str](), list[str]()
    for node in nodes:
        match node:
            case ast.Import(names):
                origins |= {alias.asname: alias.name for alias in names if alias.asname}
            case ast.ImportFrom(str(module), names):
                origins |= {one.asname or one.name: f"{module}.{one.name}" for one in names}
                starred += [module] * (names[0].name == "*")

    def spellings(node: ast.AST) -> list[str]:
        match node:
            case ast.Name(name):
                return [origins.get(name, name), *(f"{module}.{name}" for module in starred)]
            case ast.Attribute(owner, name):
                return [f"{spelling}.{name}" for spelling in spellings(owner)]
        return []

    return {*origins.values(), *(spelling for node in nodes for spelling in spellings(node))}


def find_imports(
    tree: ast.Module, package: str, *, library: bool = False, is_main: bool = False
) -> list[Import]:
    def walk(node: ast.AST, place: Import) -> Iterator[Import]:
        """`place` says how an import there would be made."""
        children = list(ast.iter_child_nodes(node))
        if library:  # skipping expressions makes the survey several times quicker
            children = [child for child in children if not isinstance(child, ast.expr)]
        match node:
            case ast.Import():
                yield from (place._replace(module=a.name, line=node.lineno) for a in node.names)
            case ast.ImportFrom():
                base = resolve_name("." * node.level + (node.module or ""), package)
                yield (one := place._replace(module=base, line=node.lineno))
                for alias in node.names:
                    yield one._replace(module=f"{base}.{alias.name}", required=False)
            case ast.Call(
                func=ast.Name("__import__" | "import_module") | ast.Attribute(attr="import_module"),
                args=[ast.Constant(str(name))],
            ):
                yield place._replace(module=name, line=node.lineno)
            case ast.FunctionDef() | ast.AsyncFunctionDef():
                place = place._replace(lazy=True)
                if library and node.name in _DEVELOPER_ONLY:
                    children = []
            case ast.If() if (holds := _outcome(node.test, is_main)) is not None:
                children = list(node.body if holds else node.orelse)
            case (
                ast.If() | ast.ExceptHandler() | ast.Match() | ast.For() | ast.While() | ast.IfExp()
            ):
                place = place._replace(conditional=True)
            case ast.Try() if any(_catches_import_error(handler.type) for handler in node.handlers):
                place = place._replace(required=False, conditional=True)
            case ast.With() if any(map(_catches_import_error, node.items)):  # by `suppress`
                place = place._replace(required=False, conditional=True)
        for child in children:
            yield from walk(child, place)

    return list(walk(tree, Import("", 0, lazy=False, required=True)))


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


def _outcome(test: ast.expr, is_main: bool) -> bool | None:
    """If it is known beforehand."""
    match test:
        case ast.Name("TYPE_CHECKING") | ast.Attribute(attr="TYPE_CHECKING") | ast.Constant(False):
            return False
        case ast.Compare(ast.Name("__name__"), [ast.Eq()], [ast.Constant("__main__")]):
            return is_main
    return None


def _catches_import_error(kinds: ast.AST | None) -> bool:
    names = ast.walk(kinds) if kinds else ()
    caught = {name.id for name in names if isinstance(name, ast.Name)}
    return not kinds or bool(caught & {"ImportError", "ModuleNotFoundError", "Exception"})
