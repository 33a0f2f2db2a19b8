"""The build. `build` lists its steps, and each step takes values and gives values."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import NamedTuple, TypeVar

from quadrille.site.common.errors import BuildError
from quadrille.site.common.files import Files, weight
from quadrille.site.common.paths import slug_of
from quadrille.site.inputs.editions import PORTABLE, WEB, Edition
from quadrille.site.inputs.game_toml import manifest_from
from quadrille.site.inputs.project import Project
from quadrille.site.inputs.pyscript_toml import read_configuration, usual_settings
from quadrille.site.inputs.tables import suggestion
from quadrille.site.kinds import read_game
from quadrille.site.output.summary import Summary
from quadrille.site.output.writing import Zips, write
from quadrille.site.packing.bytecode import Bytecode, compile_all, modules_of
from quadrille.site.packing.game_files import Packed, pack_game
from quadrille.site.packing.packages import Packages
from quadrille.site.packing.program import resolve_program
from quadrille.site.packing.runtime import load_runtime
from quadrille.site.packing.scripts import bundle
from quadrille.site.pages.frame import Frame
from quadrille.site.pages.game_page import GamePage, folder_of, render_mistake, way_up
from quadrille.site.pages.hosting import hosting_files
from quadrille.site.pages.hub_page import Card, portable_zip_name, render_hub
from quadrille.site.pages.icons import Icons
from quadrille.site.pages.licensing import licences
from quadrille.site.pages.templating import Templates
from quadrille.site.toolchain.node import node_modules

AHEAD_BUDGET = 10_000_000  # bytes that a visit may cache of games that were not asked for

A = TypeVar("A")
B = TypeVar("B")


class BuiltGame(NamedTuple):
    card: Card
    page: GamePage
    packed: Packed | None = None  # unless it has a mistake
    mistake: str = ""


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
    mistakes: dict[Path, str] = {}

    def each(step: Callable[[A], B], games: Mapping[Path, A]) -> dict[Path, B]:
        results = {}
        for folder, game in games.items():
            try:
                results[folder] = step(game)
            except (BuildError, OSError) as error:
                if not forgives:
                    raise
                mistakes[folder] = str(error)
        return results

    # Read. The author's mistakes come first, before anything slow.
    site, config = project.site, read_configuration(project)
    has_hub = alone is None and project.loose is None
    edition = edition if has_hub else edition.without_hub()
    folders = _game_folders(project, alone)
    changed = {folder: folder for folder in folders if folder not in unchanged}
    read = each(partial(read_game, project, config), changed)

    # Resolve: what each game imports, and from where.
    modules = node_modules(project.cache)
    runtime = load_runtime(modules)
    packages = Packages(project, runtime)
    resolve = partial(resolve_program, project, edition, config, runtime, packages)
    programs = each(resolve, {folder: game for folder, (game, _) in read.items()})

    # Pack.
    if bytecode is None:
        bytecode = compile_all(modules, [program.sources for program in programs.values()])
    pack = partial(pack_game, edition, runtime, way_up(has_hub=has_hub))
    packed = each(lambda program: pack(program, modules_of(program.sources, bytecode)), programs)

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
        ahead=_within(AHEAD_BUDGET - weight(runtime.files), packed) if edition.works_ahead else [],
    )
    pages = each(lambda folder: read[folder][1](frame, packed[folder]), {f: f for f in packed})
    games = {folder: unchanged[folder] for folder in folders if folder in unchanged}
    games |= {folder: _built_game(packed[folder], page) for folder, page in pages.items()}
    games |= {folder: _broken_game(frame, folder, why) for folder, why in mistakes.items()}
    games = dict(sorted(games.items(), key=lambda item: item[1].card.game.place))
    files, summary = _assemble(project, frame, list(games.values()))

    # Write.
    locks = [game.packed.program.locked for game in games.values() if game.packed]
    packages.write_lock(locks, prune=has_hub and len(locks) == len(games))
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


def _within(budget: int, games: Mapping[Path, Packed]) -> list[str]:
    """In the hub's order, each game that still fits."""
    chosen = []
    for game in sorted(games.values(), key=lambda game: game.program.game.manifest.place):
        if game.weight <= budget:
            budget -= game.weight
            chosen.append(game.program.game.manifest.slug)
    return chosen


def _built_game(packed: Packed, page: GamePage) -> BuiltGame:
    game = packed.program.game
    card = Card(game.manifest, game.contents.cover, packed.weight, page.hand_over)
    return BuiltGame(card, page, packed)


def _broken_game(frame: Frame, folder: Path, mistake: str) -> BuiltGame:
    manifest = manifest_from(folder, {})
    return BuiltGame(Card(manifest), render_mistake(frame, manifest, mistake), mistake=mistake)


def _assemble(project: Project, frame: Frame, games: list[BuiltGame]) -> tuple[Files, Summary]:
    """The games' files, with the licences, the hub and what a host needs around them."""
    files, summary = Files(), Summary()
    programs = [game.packed.program for game in games if game.packed]
    for card, page, packed, _ in games:
        index = folder_of(card.game.slug, has_hub=frame.has_hub) + "index.html"
        own = page.needs | {index: page.html.encode()}
        files |= own | (packed.on_demand if packed else {})
        summary.games[card.game.slug] = own
    for program in programs:
        summary.warnings += program.notes
        summary.left_out |= program.left_out
        summary.picked += program.game.contents.picked
    summary.warnings += [note for game in games for note in game.page.notes]
    texts = licences(frame.runtime.node_modules, programs)
    files["licences.txt"] = texts
    if frame.has_hub:
        cards = [game.card for game in games]
        hub = render_hub(project, frame, cards, texts)
        files = hub.files | files
        files |= {} if frame.edition.is_copy else hosting_files(frame, hub, cards)
        summary.left_out |= hub.left_out
    return files, summary
