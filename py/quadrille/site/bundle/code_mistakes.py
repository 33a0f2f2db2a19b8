"""What to tell an author whose code imports what is missing, or does what a page cannot."""

import re
import sys
from collections.abc import Collection, Iterator, Mapping

from quadrille.site.bundle.game_code import GameCode
from quadrille.site.bundle.unsupported import NOT_RUN
from quadrille.site.config.game import Game
from quadrille.site.config.project import Project
from quadrille.site.runtime.syntax import Scan

CANNOT_WORK = {  # modules that import, and the names in them that cannot work in a page
    "threading": ("Thread", "Timer"),
    "concurrent": ("futures.ThreadPoolExecutor", "futures.ProcessPoolExecutor"),
    "multiprocessing": ("Process", "Pool"),
    "subprocess": ("run", "Popen", "call", "check_call", "check_output"),
}
WORKERS = ("pyscript.PyWorker", "pyscript.create_named_worker")


def why_missing(project: Project, game: Game, module: str, *, has_its_package: bool) -> str:
    folder, slug = game.manifest.folder, game.manifest.slug
    top, second, *_ = [*module.split("."), ""]
    if (folder / f"{top}.py").exists() or (folder / top / "__init__.py").exists():
        if not game.package:
            return f'list the files of "{top}" under [files], as PyScript requires.'
        return f'import "{module}" as "games.{slug}.{module}".'
    if top == "games" and second != slug:
        if second in project.game_folders():
            return "Games never import each other. Move what they share to the site's py/."
        return f'there is no games/{second}. If it was renamed, import "games.{slug}".'
    if top in ("games", "quadrille") or has_its_package:
        return f'there is no module "{module}" that a page can import.'
    if top == "turtle":
        return '"turtle" works in a plain program, whose folder has no index.html.'
    if top in NOT_RUN:
        return NOT_RUN[top]
    if top in sys.stdlib_module_names:
        return (
            f'"{module}" is not in the standard library that Pyodide has: it needs a desktop, '
            "or Python has dropped it. Do without it, or import it under `except ImportError`."
        )
    return (
        f'"{module}" is not in the standard library, the site\'s py/ or a package. '
        f"If it comes from one, add that to {game.package_list}."
    )


def surely_run(game: Game, scans: Mapping[str, Scan]) -> list[str]:
    """The paths of its main scripts, and of all that importing those is sure to import."""
    modules = {
        re.sub(r"^\[\w+\]/(\./)?|(/__init__)?\.py$", "", path).replace("/", "."): path
        for path in scans
    }
    sure = [root.path for root in game.roots if root.is_main and root.path in scans]
    for path in sure:
        names = [f"{one.module}." for one in scans[path].imports if one.is_sure]
        reached = {p for m, p in modules.items() if any(n.startswith(f"{m}.") for n in names)}
        sure += reached - set(sure)
    return sure


def refusals(game: Game, code: GameCode, provided: Collection[str]) -> Iterator[str]:
    if code.imports("zoneinfo") and "tzdata" not in provided:
        yield (
            f'{game.label}: "zoneinfo" finds no time zones in a browser. '
            f"Add tzdata to {game.package_list}."
        )
    if code.uses(*WORKERS):
        yield f"{game.label}: Quadrille does not support workers, which it starts."


def cautions(game: Game, code: GameCode) -> Iterator[str]:
    for module, names in CANNOT_WORK.items():
        if code.uses(*(f"{module}.{name}" for name in names)):
            yield (
                f'{game.label}: a page cannot start threads or processes, as "{module}" does. '
                "Use asyncio tasks."
            )
