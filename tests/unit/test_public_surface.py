"""What was released still works, and all that is public is documented and typed."""

import ast
import importlib
import json
import pydoc
from pathlib import Path

import pytest

from quadrille.site import cli
from tests.support import reference
from tests.support.surface import public_definitions, public_modules, surface

ROOT = Path(__file__).parents[2]
PACKAGE = ROOT / "py/quadrille"
RELEASED = json.loads((ROOT / "tests/fixtures/released-api.json").read_bytes())


def still_takes(released, now):
    """Any parameter may gain a default. Keyword-only ones are marked *, and may change order."""
    placed, placed_now = ([p for p in listed if p[0] != "*"] for listed in (released, now))
    kept = all(old in now or any(new.startswith(f"{old}=") for new in now) for old in released)
    return (
        kept
        and [p.partition("=")[0] for p in placed]
        == [p.partition("=")[0] for p in placed_now[: len(placed)]]
        and all("=" in p for p in now if p not in released)
    )


def test_released_names_and_signatures_hold():
    now = surface(PACKAGE)
    assert [n for n in RELEASED if n not in now or not still_takes(RELEASED[n], now[n])] == []


@pytest.mark.parametrize("now", [["a"], ["b", "a"], ["a", "c"], ["a", "b", "c"], ["a", "b", "*c"]])
def test_a_broken_signature_is_seen(now):
    assert not still_takes(["a", "b"], now)


@pytest.mark.parametrize(
    "line", ["", "build", "serve --port 1", "test", "portable", "bench --rounds 1", "new x"]
)
def test_released_commands_parse(line):
    options = cli._parser("quadrille").parse_args(line.split())
    assert options.command == (line.split() or [None])[0]


def test_our_games_and_starters_import_only_public_names():
    public = {*surface(PACKAGE), *public_modules(PACKAGE)}
    files = [*ROOT.glob("games/**/*.py"), *PACKAGE.glob("site/scaffolds/*starter/*.py")]
    imported = set()
    for node in (node for file in files for node in ast.walk(ast.parse(file.read_bytes()))):
        if isinstance(node, ast.ImportFrom):
            imported |= {f"{node.module}.{alias.name}" for alias in node.names}
        elif isinstance(node, ast.Import):
            imported |= {alias.name for alias in node.names}
    assert "quadrille.tours.search" in imported
    assert {name for name in imported if name.startswith("quadrille.")} - public == set()


def test_every_public_name_has_a_docstring():
    def is_documented(node, after):
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            return node.name == "__init__" or ast.get_docstring(node)
        return isinstance(after, ast.Expr) and isinstance(after.value, ast.Constant)

    definitions = [
        (name, node, after)
        for name, node, after in public_definitions(PACKAGE)
        if not (isinstance(node, ast.AnnAssign) and name.split(".")[-2][0].isupper())  # a field
    ]
    assert [name for name, node, after in definitions if not is_documented(node, after)] == []


def test_the_reference_is_up_to_date():
    """If it is not, run: python -m tests.support.reference"""
    assert reference.FILE.read_text(encoding="utf-8") == reference.reference()


def test_pydoc_can_show_the_whole_api():
    for name in public_modules(PACKAGE):
        module = importlib.import_module(name)
        manual = pydoc.render_doc(module, renderer=pydoc.plaintext)
        assert [offered for offered in module.__all__ if offered not in manual] == []
