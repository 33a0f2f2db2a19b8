"""Following a game's imports to the Python that its page needs."""

import ast
import warnings
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from quadrille.site.errors import BuildError
from quadrille.site.inputs.game_toml import Manifest
from quadrille.site.inputs.text import read_text
from quadrille.site.packing.imports import Import, find_imports, find_words
from quadrille.site.packing.stdlib import Library
from quadrille.site.project import PACKAGE, Project


@dataclass
class GameCode:
    sources: dict[str, str]  # ours, by path in the archive
    library: set[str]  # standard modules beyond the boot set


def gather(project: Project, game: Manifest, library: Library) -> GameCode:
    homes = {f"games.{game.slug}": game.folder, "quadrille": PACKAGE}
    sources = {"games/__init__.py": ""}
    outside: set[str] = set()
    words: set[str] = set()
    waiting = [f"games.{game.slug}.main"]
    while waiting:
        module = waiting.pop()
        file = _locate(module, homes)
        if file is None:
            continue
        is_package = file.name == "__init__.py"
        path = module.replace(".", "/") + ("/__init__.py" if is_package else ".py")
        if path in sources:
            continue
        label, parent = project.label(file), module.rpartition(".")[0]
        sources[path] = read_text(file, label) if file.exists() else ""
        imports, own_words = _scan(sources[path], label, module if is_package else parent)
        words |= own_words
        waiting.append(parent)
        for found in imports:
            if _locate(found.module, homes):
                waiting.append(found.module)
            elif library.has(found.module):
                outside.add(found.module)
            elif found.required:
                raise BuildError(f"{label}, line {found.line}: {_why_missing(found.module, game)}")
    return GameCode(sources, library.needed_for(outside, words))


def _locate(module: str, homes: dict[str, Path]) -> Path | None:
    if f"{module}.".startswith("quadrille.site."):
        return None
    for package, home in homes.items():
        if f"{module}.".startswith(f"{package}."):
            stem = home.joinpath(*module.removeprefix(package).split("."))
            # Listing the folder keeps `Dice` from matching dice.py where case is ignored.
            if stem != home and stem.with_suffix(".py").name in _names_in(stem.parent):
                return stem.with_suffix(".py")
            if stem.is_dir():
                return stem / "__init__.py"
    return None


def _names_in(folder: Path) -> list[str]:
    return [path.name for path in folder.iterdir()] if folder.is_dir() else []


@lru_cache(maxsize=512)
def _scan(source: str, label: str, package: str) -> tuple[list[Import], set[str]]:
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(source, label)
            compile(tree, label, "exec")  # some errors, such as a stray `return`, show only now
        return find_imports(tree, package), find_words(tree)
    except SyntaxError as error:
        raise BuildError(f"{label}, line {error.lineno}: syntax error: {error.msg}") from None
    except (ImportError, ValueError) as error:
        raise BuildError(f"{label}: {error}") from None


def _why_missing(module: str, game: Manifest) -> str:
    top = module.partition(".")[0]
    if (game.folder / f"{top}.py").exists():
        return f'import "{module}" as "games.{game.slug}.{module}".'
    if top in ("games", "quadrille"):
        return f'no module "{module}" that this game may import. Games never import each other.'
    return (
        f'"{module}" is not in the standard library that Pyodide has. '
        "Third-party packages are not supported."
    )
