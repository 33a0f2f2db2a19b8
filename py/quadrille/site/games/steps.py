"""One game, from its folder to its files. It ends as a value, with any errors in it."""

from dataclasses import dataclass, field
from pathlib import Path

from quadrille.site.bundle.covers import find_cover
from quadrille.site.bundle.game import Game
from quadrille.site.bundle.pack import Bundle, pack
from quadrille.site.bundle.resolve import ResolvedGame, Resolver
from quadrille.site.common.errors import BuildError
from quadrille.site.common.files import Files, total_size
from quadrille.site.common.text import read_text
from quadrille.site.config.discovery import FoundGame
from quadrille.site.config.game_toml import default_manifest
from quadrille.site.config.project import Project
from quadrille.site.games import plain_program, stock_page, template
from quadrille.site.pages.context import RenderContext
from quadrille.site.pages.game_page import render_error_page
from quadrille.site.pages.hub_page import Card
from quadrille.site.runtime.bytecode import Bytecode


@dataclass(frozen=True)
class GamePlan:
    found: FoundGame
    pages: list[ResolvedGame]  # index.html first. There are none if that could not be read.
    errors: list[str]
    warnings: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class BuiltGame:
    path: Path  # its folder, or its one file
    card: Card
    files: Files  # all that it needs to start, and to play offline
    on_demand: Files = field(default_factory=dict)
    pages: list[ResolvedGame] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)  # if any, its page shows them
    warnings: list[str] = field(default_factory=list)


def read_game(project: Project, found: FoundGame) -> Game:
    """The one place where a game's kind is decided."""
    index = found.path / "index.html"
    if not index.exists():
        return plain_program.read(project, found)
    if template.is_template(read_text(index, project.label(index))):
        return template.read(project, found)
    return stock_page.read(project, found)


def resolve_game(resolver: Resolver, found: FoundGame) -> GamePlan:
    try:
        game = read_game(resolver.project, found)
        index = resolver.resolve(game)
    except (BuildError, OSError) as error:
        return GamePlan(found, [], [str(error)])

    pages, warnings = [index], []
    for name, read_page in game.other_pages().items():
        try:
            page = resolver.resolve(read_page())
            if page.errors:
                raise BuildError("\n".join(page.errors))
            pages.append(page)
        except (BuildError, OSError) as error:
            warnings.append(f"{error}\n  So {name} is published as it is, without our runtime.")
    return GamePlan(found, pages, index.errors, warnings)


def build_game(context: RenderContext, plan: GamePlan, bytecode: Bytecode) -> BuiltGame:
    errors = plan.errors
    if plan.pages:
        try:
            bundles = [
                pack(page, context.edition, context.runtime, bytecode) for page in plan.pages
            ]
            built = _render_game(context, plan, bundles)
            if not errors:
                return built
        except (BuildError, OSError) as error:
            errors = [*errors, str(error)]
    manifest = default_manifest(plan.found)
    files = render_error_page(context, manifest, "\n".join(errors))
    return BuiltGame(plan.found.path, Card(manifest), files, errors=errors)


def _render_game(context: RenderContext, plan: GamePlan, bundles: list[Bundle]) -> BuiltGame:
    """To index.html the other pages are files that it needs, so that all are cached as one."""
    index, *others = bundles
    other_files, other_warnings = Files(), list[str]()
    for bundle in others:
        page = bundle.game.render(context, bundle)
        other_files |= page.files | {bundle.page_path: page.html.encode()}
        other_warnings += page.warnings
    index = index.with_files(other_files)
    page = index.game.render(context, index)

    manifest, shared = index.game.manifest, index.shared_files
    size = total_size({path: file for path, file in page.files.items() if path not in shared})
    warnings = [warning for resolved in plan.pages for warning in resolved.warnings]
    return BuiltGame(
        plan.found.path,
        Card(manifest, find_cover(context.project, manifest), size, page.hand_over),
        page.files | {index.page_path: page.html.encode()},
        {**index.on_demand, **page.on_demand},
        plan.pages,
        warnings=warnings + page.warnings + other_warnings + plan.warnings,
    )
