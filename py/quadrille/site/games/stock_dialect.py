"""Pages that run Python in another way than today's PyScript, and what their authors are told."""

import ast
import re
from collections.abc import Iterator
from pathlib import Path

from quadrille.site.common.errors import BuildError
from quadrille.site.common.files import Files, OnDisk, text_of
from quadrille.site.games.stock_markup import StockMarkup
from quadrille.site.runtime.syntax import bound_names, nodes_of

GUIDE = "https://docs.pyscript.net/"
OLD_TAGS = ("py-env", "py-button", "py-inputbox", "py-title", "py-box")
OLD_HANDLER = re.compile(r"pys?-on\w+=.*|py-\w+=.*\(.*", re.S)  # today's names its function
OLD_GLOBALS = {"Element", "display"}
OLD_NAMES = {
    *("pyscript.Element", "pyscript.write", "pyscript.run_until_complete"),
    *("pyodide.create_proxy", "pyodide.create_once_callable", "pyodide.to_js"),
}


def refuse_old_dialect(page: StockMarkup, listed_files: list[tuple[str, Path]]) -> None:
    """`listed_files` are those of its configuration, each with its label."""
    uses = list(_old_markup(page))
    scripts = [(f"{page.folder_label}/{script.file}", script.source) for script in page.scripts]
    uses += _old_python(scripts)  # which share their names
    for label, file in listed_files:
        if file.suffix == ".py":
            uses += _old_python([(label, text_of(OnDisk(file)))])
    if uses:
        label, line, use = min(uses, key=lambda one: (one[0] != page.label, one))
        raise BuildError(
            f"{label}, line {line}: {use} is in the old dialect of PyScript, that of 2022 and "
            f"2023, which no longer runs. PyScript's guide shows today's: {GUIDE}"
        )


def _old_markup(page: StockMarkup) -> Iterator[tuple[str, int, str]]:
    for tag in page.tags:
        if tag.name in OLD_TAGS:
            yield page.label, tag.line, f"<{tag.name}>"
        for key, value in tag.attributes.items():
            if OLD_HANDLER.fullmatch(f"{key}={value}"):
                yield page.label, tag.line, f'{key}="{value}"'


def _old_python(sources: list[tuple[str, str]]) -> Iterator[tuple[str, int, str]]:
    nodes = [(label, node) for label, text in sources for node in nodes_of(text)]
    bound = bound_names(node for _, node in nodes)
    for label, node in nodes:
        match node:
            case ast.Call(ast.Name(name)) if name in OLD_GLOBALS and not bound & {name, "*"}:
                yield label, node.lineno, f"{name}(…) without an import"
            case ast.Attribute(ast.Name(owner), name) if f"{owner}.{name}" in OLD_NAMES:
                yield label, node.lineno, f"{owner}.{name}"
            case ast.ImportFrom(module, aliases):
                for name in OLD_NAMES & {f"{module}.{alias.name}" for alias in aliases}:
                    yield label, node.lineno, name


def why_no_python(page: StockMarkup, files: Files) -> str:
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
