"""Pages that run Python in another way than today's PyScript, and what their authors are told."""

import ast
import re
import warnings
from collections.abc import Iterator
from typing import NamedTuple

from quadrille.site.common.errors import BuildError
from quadrille.site.common.files import Files, text_of
from quadrille.site.games.stock_markup import StockPage, is_python

TAGS = {
    "py-env": '<py-config> with packages = ["…"], and its paths under [files]',
    "py-button": '<button py-click="name_of_function">',
    "py-inputbox": '<input py-keydown="name_of_function">',
    "py-title": "<h1>",
    "py-box": "<div>",
}
IMPORTED = re.compile(r"\b(?:from|import)\s+(?:\w+\.)*(\w+)")
OUTPUTS = ("output", "std-out", "std-err")
BY_ID = 'document.getElementById("…"), after `from pyscript import document`'
DISPLAY = 'display(value, target="…"), after `from pyscript import display`'
PYTHON = {
    "Element": BY_ID,
    "pyscript.Element": BY_ID,
    "pyscript.write": DISPLAY,
    "pyscript.run_until_complete": "`await …`",
    "display": "`from pyscript import display` above it",
    **{
        f"pyodide.{name}": f"pyodide.ffi.{name}"
        for name in ("create_proxy", "create_once_callable", "to_js")
    },
}


class Use(NamedTuple):
    file: str
    line: int
    old: str
    new: str
    is_fatal: bool = True

    def __str__(self) -> str:
        return f"{self.file}, line {self.line}: {self.old} is now {self.new}."


def check_dialect(page: StockPage, files: Files) -> list[str]:
    """Warnings for what PyScript dropped after 2023, or an error if the page cannot do without."""
    scripts = [(one.file.partition("#")[0], one.source) for one in page.scripts]
    words = {word for _, source in scripts for word in IMPORTED.findall(source)}
    modules = {
        name: text_of(file)
        for name, file in files.items()
        if name.endswith(".py") and name.removesuffix(".py").rpartition("/")[2] in words
    }
    uses = [*_in_markup(page), *_in_python(page.folder_label, scripts)]  # which share their names
    for module in modules.items():
        uses += _in_python(page.folder_label, [module])
    lines = list(map(str, sorted(set(uses))))
    if any(use.is_fatal for use in uses):
        heading = f"{page.label} is written for the PyScript of 2022 and 2023, and would not run:"
        raise BuildError("\n  ".join([heading, *lines]))
    return lines


def why_no_python(page: StockPage, files: Files) -> str:
    scripts = (text_of(file) for name, file in files.items() if name.endswith((".js", ".mjs")))
    if any("loadPyodide" in text for text in (page.text, *scripts)):
        return (
            f"{page.label} starts Pyodide by itself, with loadPyodide, and Quadrille publishes "
            "PyScript pages. To convert it, remove the script that loads pyodide.js and the call "
            "of loadPyodide. Move what it gave to runPython or runPythonAsync into a "
            '<script type="py">, and list what it gave to loadPackage or micropip in a '
            '<py-config>, as packages = ["…"]. `import js` works as before.'
        )
    if any(tag.attributes.get("type") in ("text/python", "text/python3") for tag in page.tags):
        return f'{page.label} is written for Brython. Quadrille runs a <script type="py">.'
    return (
        f'{page.label} runs no Python. Give it a <script type="py">, '
        'or begin it with {% extends "game.html" %} to run main.py.'
    )


def _in_markup(page: StockPage) -> Iterator[Use]:
    for tag in page.tags:
        if tag.name in TAGS:
            yield Use(page.label, tag.line, f"<{tag.name}>", TAGS[tag.name])
        written = page.text[tag.start : tag.end]
        for key, value in tag.attributes.items():
            found = re.search(rf"\s({re.escape(key)})", written, re.IGNORECASE)
            line = tag.line + written.count("\n", 0, found.start(1) if found else 0)
            old = f'{found[1] if found else key}="{value}"'
            event, function = re.fullmatch(r"(pys?-on|py-)(\w+)", key), value.partition("(")[0]
            if event and (event[1] != "py-" or function != value):
                new = f'py-{event[2]}="{function}", whose function takes the event'
                yield Use(page.label, line, old, new)
            elif key in OUTPUTS and is_python(tag):
                new = f'target="{value}", with display() in place of print()'
                yield Use(page.label, line, old, new, is_fatal=False)


def _in_python(folder: str, sources: list[tuple[str, str]]) -> Iterator[Use]:
    nodes = [(f"{folder}/{file}", node) for file, text in sources for node in _nodes(text)]
    bound = {name for _, node in nodes for name in _bound_by(node)}
    for file, node in nodes:
        match node:
            case ast.Call(ast.Name(name)) if bound.isdisjoint((name, "*")):
                names = [name]
            case ast.Attribute(ast.Name(owner), name):
                names = [f"{owner}.{name}"]
            case ast.ImportFrom(module, aliases):
                names = [f"{module}.{alias.name}" for alias in aliases]
            case _:
                continue
        for name in PYTHON.keys() & names:
            yield Use(file, node.lineno, name + "(…)" * ("." not in name), PYTHON[name])


def _nodes(source: str) -> Iterator[ast.AST]:
    try:
        with warnings.catch_warnings(action="ignore"):
            yield from ast.walk(ast.parse(source))
    except (SyntaxError, ValueError):  # reported once its imports are followed
        return


def _bound_by(node: ast.AST) -> list[str]:
    match node:
        case ast.Name(name, ast.Store()) | ast.arg(name) | ast.ClassDef(name):
            return [name]
        case ast.FunctionDef(name) | ast.AsyncFunctionDef(name):
            return [name]
        case ast.Import(aliases) | ast.ImportFrom(names=aliases):
            return [alias.asname or alias.name for alias in aliases]
    return []
