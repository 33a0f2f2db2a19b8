import ast
import importlib
import re
from pathlib import Path

import pytest

from quadrille.site.packing.imports import find_imports

ROOT = Path(__file__).parents[2]
PURE = sorted((ROOT / "py/quadrille").glob("*.py"))
GAMES = sorted(path.parent for path in ROOT.glob("games/*/rules.py"))
IMPURE = ("js", "pyodide", "pyscript", "time", "datetime", "quadrille.browser", "quadrille.site")


def imports(path):
    return {found.module for found in find_imports(ast.parse(path.read_bytes()), "")}


def reach(path):
    """Every module that `path` imports, directly or through our own."""
    found, waiting = set(), [path]
    while waiting:
        for module in imports(waiting.pop()) - found:
            found.add(module)
            files = (base / f"{module.replace('.', '/')}.py" for base in (ROOT, ROOT / "py"))
            waiting += [file for file in files if file.exists()]
    return found


def among(modules, packages):
    return {m for m in modules for package in packages if f"{m}.".startswith(f"{package}.")}


@pytest.mark.parametrize("path", PURE, ids=lambda path: path.name)
def test_shared_logic_is_pure_and_offers_what_it_lists(path):
    assert not among(reach(path), (*IMPURE, "games"))
    module = importlib.import_module(f"quadrille.{path.stem}")
    assert all(hasattr(module, name) for name in getattr(module, "__all__", ()))


def test_the_guide_lists_the_whole_public_api():
    guide = (ROOT / "docs/adding-a-game.md").read_text(encoding="utf-8")
    for path in (*PURE, *ROOT.glob("py/quadrille/browser/*.py")):
        listed = re.search(r"__all__ = (\[.*?\])", path.read_text(encoding="utf-8"), re.DOTALL)
        row = re.search(rf"\| `(?:quadrille\.)?{path.stem}` \|(.*)", guide)
        documented = set(re.findall(r"`(\w+)`", row[1])) if row else set()
        assert documented == set(ast.literal_eval(listed[1]) if listed else ()), path.name


def test_the_browser_layer_knows_no_game_and_no_builder():
    for path in ROOT.glob("py/quadrille/browser/*.py"):
        assert not among(imports(path), ("games", "quadrille.site"))


@pytest.mark.parametrize("game", GAMES, ids=lambda path: path.name)
def test_imports_run_one_way(game):
    own = f"games.{game.name}"
    assert not among(reach(game / "rules.py"), (*IMPURE, f"{own}.view"))
    assert "quadrille.seeds.fresh_seed" not in reach(game / "rules.py")
    for path in game.glob("*.py"):
        assert among(imports(path), ["games"]) == among(imports(path), [own])
        assert not among(imports(path), [f"{own}.main", "quadrille.site"])
