"""The build. `build` lists its steps, and each step takes values and gives values."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from quadrille.site.bundle.game_files import Packed, pack_game
from quadrille.site.bundle.program import resolve_program
from quadrille.site.common.errors import BuildError
from quadrille.site.common.files import Files, weight
from quadrille.site.common.mistakes import Mistakes
from quadrille.site.common.paths import slug_of
from quadrille.site.config.editions import PORTABLE, WEB, Edition
from quadrille.site.config.project import Project
from quadrille.site.config.pyscript_toml import read_configuration, usual_settings
from quadrille.site.config.tables import suggestion
from quadrille.site.games import further_pages, read_further_page, read_game
from quadrille.site.output.assembling import (
    BuiltGame,
    assemble,
    render_game,
)
from quadrille.site.output.summary import Summary
from quadrille.site.output.writing import Zips, write
from quadrille.site.packages.resolver import Packages
from quadrille.site.pages.frame import Frame
from quadrille.site.pages.hub_page import portable_zip_name
from quadrille.site.pages.icons import Icons
from quadrille.site.pages.templating import Templates
from quadrille.site.runtime.bytecode import Bytecode, compile_all, modules_of
from quadrille.site.runtime.files import Runtime, load_runtime
from quadrille.site.runtime.scripts import bundle
from quadrille.site.toolchain.node import node_modules

AHEAD_BUDGET = 10_000_000  # bytes that a visit may cache of games that were not asked for


@dataclass(frozen=True)
class Built:
    files: Files
    games: dict[Path, BuiltGame]  # by folder, in the hub's order
    summary: Summary
    bytecode: Bytecode


def build(
    project: Project,
    edition: Edition = WEB,
    target: Path | None = None,
    *,
    alone: str | None = None,
    forgives: bool = False,
    unchanged: Mapping[Path, BuiltGame] = {},
    bytecode: Bytecode | None = None,
) -> Built:
    """One edition, or just the game `alone` in the hub's place. `target` is a folder or a zip.

    If it `forgives`, a game's mistake stops only that game. `serve` also passes the games that are
    `unchanged` since its last build, and that build's `bytecode`.
    """
    # Read.
    mistakes = Mistakes()
    site, config = project.site, read_configuration(project)
    has_hub = alone is None and project.loose is None
    edition = edition if has_hub else edition.without_hub()
    folders = _game_folders(project, alone)
    changed = {folder: folder for folder in folders if folder not in unchanged}
    read = mistakes.each(partial(read_game, project, config), changed)
    further = {path: one for game, _ in read.values() for path, one in further_pages(game).items()}
    read |= mistakes.each(partial(read_further_page, config), further)

    # Resolve: what each game imports, and from where.
    modules = node_modules(project.cache)
    runtime = load_runtime(modules)
    packages = Packages(project, runtime)
    resolve = partial(resolve_program, project, edition, config, runtime, packages)
    programs = mistakes.each(resolve, {path: game for path, (game, _) in read.items()})
    for path, program in programs.items():
        mistakes.note(path, program.mistakes)

    # Pack.
    if mistakes.of(folders) and not forgives:
        bytecode = {}  # the rest is only to find any others
    elif bytecode is None:
        bytecode = compile_all(modules, [program.sources for program in programs.values()])
    pack = partial(pack_game, edition, runtime, has_hub)
    packed = mistakes.each(
        lambda program: pack(program, modules_of(program.sources, bytecode)), programs
    )

    # Render.
    frame = Frame(
        site,
        edition,
        runtime,
        bundle(modules, edition.name, edition.worker),
        Templates(project),
        Icons(site),
        usual_settings(site.name, config),
        has_hub,
        slugs=list(map(slug_of, folders)),
        ahead=_within_budget(runtime, packed) if edition.works_ahead else [],
    )
    renders = {path: partial(read[path][1], frame) for path in packed}
    games = {folder: unchanged[folder] for folder in folders if folder in unchanged}
    games |= {folder: render_game(frame, folder, renders, packed, mistakes) for folder in changed}
    if mistakes.of(folders) and not forgives:
        raise BuildError(mistakes.of(folders))
    games = dict(sorted(games.items(), key=lambda item: item[1].card.game.place))
    files, summary = assemble(project, frame, list(games.values()))

    # Write.
    locks = [program.locked for game in games.values() for program in game.programs]
    packages.write_lock(locks, prune=has_hub and not any(game.mistake for game in games.values()))
    if target:
        write(files, _portable_zip(project, files), target)
    return Built(files, games, summary, bytecode)


def portable_files(project: Project) -> Files:
    """As the hub's zip holds them."""
    files = build(project, PORTABLE).files
    return {f"{project.site.slug}/{path}": file for path, file in files.items()}


def _portable_zip(project: Project, files: Files) -> Zips:
    """If the hub links to it."""
    name = portable_zip_name(project.site)
    is_wanted = f'"{name}"'.encode() in bytes(files["index.html"]) or "sw.js" in files
    return {name: portable_files(project)} if is_wanted else {}


def _game_folders(project: Project, alone: str | None) -> list[Path]:
    folders: dict[str, Path] = {}
    for folder in project.game_folders().values():
        if (other := folders.setdefault(slug_of(folder), folder)) != folder:
            raise BuildError(f"games/{other.name} and games/{folder.name} would share an address.")
    if alone is None:
        return list(folders.values())
    if alone not in folders:
        hint = suggestion(alone, folders, "games") if folders else "The site has none yet."
        raise BuildError(f'There is no game "{alone}". {hint}')
    return [folders[alone]]


def _within_budget(runtime: Runtime, pages: Mapping[Path, Packed]) -> list[str]:
    """In the hub's order, each game that still fits."""
    spare = runtime.whole_library.files if any(page.spare for page in pages.values()) else {}
    budget, weights = AHEAD_BUDGET - weight(runtime.files | spare), Counter[tuple[int, str]]()
    for page in pages.values():
        weights[page.program.game.manifest.place] += page.weight
    chosen = []
    for (_, slug), size in sorted(weights.items()):
        if size <= budget:
            budget -= size
            chosen.append(slug)
    return chosen
