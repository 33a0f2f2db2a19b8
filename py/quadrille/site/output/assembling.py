"""Putting pages together into games, and games into a site."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from quadrille.site.bundle.game_files import Packed
from quadrille.site.bundle.program import Program
from quadrille.site.common.files import Files
from quadrille.site.common.mistakes import Mistakes
from quadrille.site.common.urls import folder_of
from quadrille.site.config.game_toml import manifest_from
from quadrille.site.config.project import Project
from quadrille.site.output.summary import Summary
from quadrille.site.pages.frame import Frame
from quadrille.site.pages.game_page import GamePage, render_mistake
from quadrille.site.pages.hosting import hosting_files
from quadrille.site.pages.hub_page import Card, render_hub
from quadrille.site.pages.licensing import licences


class BuiltGame(NamedTuple):
    card: Card
    page: GamePage
    packed: Packed | None = None  # unless it has a mistake
    mistake: str = ""
    programs: tuple[Program, ...] = ()  # one for each of its pages


def render_game(
    frame: Frame,
    folder: Path,
    renders: Mapping[Path, Callable[[Packed], GamePage]],
    packed: Mapping[Path, Packed],
    mistakes: Mistakes,
) -> BuiltGame:
    """To the first page the others are files that it needs, so that all are kept as one."""
    if folder not in packed:
        return _broken_game(frame, folder, mistakes[folder])
    sound = {path: path for path in _below(folder, packed) if path not in mistakes}
    further, first = mistakes.each(lambda path: renders[path](packed[path]), sound), packed[folder]
    for path, page in further.items():
        html = {first.folder + packed[path].program.game.page: page.html.encode()}
        needs, weight = first.needs | page.needs | html, first.weight + packed[path].weight
        first = replace(first, needs=needs, weight=weight)
    pages = mistakes.each(renders[folder], {folder: first}) | further
    if folder in mistakes:
        return _broken_game(frame, folder, mistakes[folder])

    notes = [note for page in pages.values() for note in page.notes]
    notes += [
        f"{mistakes[path]}\n  So {path.name} is published as it is, without our runtime."
        for path in _below(folder, mistakes)
    ]
    game, page = first.program.game, pages[folder]._replace(notes=notes)
    card = Card(game.manifest, game.contents.cover, first.weight, page.hand_over)
    return BuiltGame(card, page, first, programs=tuple(packed[path].program for path in pages))


def _below(folder: Path, paths: Iterable[Path]) -> list[Path]:
    return [path for path in paths if folder in path.parents]


def _broken_game(frame: Frame, folder: Path, mistake: str) -> BuiltGame:
    manifest = manifest_from(folder, {})
    return BuiltGame(Card(manifest), render_mistake(frame, manifest, mistake), mistake=mistake)


def assemble(project: Project, frame: Frame, games: list[BuiltGame]) -> tuple[Files, Summary]:
    """The games' files, with the licences, the hub and what a host needs around them."""
    files, summary = Files(), Summary()
    programs = [program for game in games for program in game.programs]
    for card, page, packed, *_ in games:
        index = folder_of(card.game.slug, has_hub=frame.has_hub) + "index.html"
        own = page.needs | {index: page.html.encode()}
        files |= own | (packed.on_demand if packed else {})
        spare = packed.spare if packed else ""  # which a start does without
        summary.games[card.game.slug] = {path: one for path, one in own.items() if path != spare}
    for program in programs:
        summary.warnings += program.notes
        summary.left_out |= program.left_out
        summary.picked += program.game.contents.picked
    summary.warnings += [note for game in games for note in game.page.notes]
    texts = licences(frame.runtime.node_modules, programs)
    files["licences.txt"] = bytes(files.get("licences.txt", b"")) + texts  # a lone game's own
    if frame.has_hub:
        cards = [game.card for game in games]
        hub = render_hub(project, frame, cards, texts)
        files = hub.files | files
        files |= {} if frame.edition.is_copy else hosting_files(frame, hub, cards)
        summary.left_out |= hub.left_out
    return files, summary
