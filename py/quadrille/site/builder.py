"""Putting the site together, in memory."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from quadrille.site.errors import BuildError
from quadrille.site.inputs.game_toml import Manifest, manifest_from, read_manifest
from quadrille.site.inputs.pyscript_toml import read_configuration
from quadrille.site.inputs.tables import suggestion
from quadrille.site.packing.bytecode import compile_sources
from quadrille.site.packing.packages import Packages
from quadrille.site.packing.program import Program
from quadrille.site.packing.runtime import load_runtime
from quadrille.site.pages import editions, portable
from quadrille.site.pages.assets import Files
from quadrille.site.pages.editions import Edition
from quadrille.site.pages.game_files import ROOT
from quadrille.site.pages.game_page import GamePage
from quadrille.site.pages.hosting import hosting_files
from quadrille.site.pages.hub_page import HubPage, portable_zip_name
from quadrille.site.pages.licensing import licences
from quadrille.site.pages.page_maker import PageMaker, style_sheet
from quadrille.site.project import Project
from quadrille.site.summary import Summary
from quadrille.site.toolchain.node import node_modules

Compiler = Callable[[dict[str, str]], Files]

AHEAD_BUDGET = 10_000_000  # bytes that a visit may cache of games that were not asked for


def build_dist(project: Project) -> Files:
    """The site to publish, with the portable edition inside as a download."""
    return Builder(project).build() | build_portable_zip(project)


def build_portable_zip(project: Project) -> Files:
    site = Builder(project, editions.PORTABLE).build(warn=False)
    return {portable_zip_name(project): portable.archive(project.site.slug, site)}


class Builder:
    """Builds one edition, or just the game `alone`, in the hub's place.

    If it `forgives`, a game's mistake only goes into `broken`.
    """

    def __init__(
        self,
        project: Project,
        edition: Edition = editions.WEB,
        compiler: Compiler | None = None,
        *,
        forgives: bool = False,
        alone: str | None = None,
    ) -> None:
        self._project = project
        self._forgives = forgives
        self.broken: dict[Path, str] = {}
        self.summary = Summary()
        # The author's mistakes come first, before anything slow.
        self.games = self._find_games(alone)
        config = read_configuration(project)
        runtime = load_runtime(node_modules(project))
        self._compile = compiler or (lambda code: compile_sources(runtime.node_modules, code))
        self._maker = PageMaker(project, edition, runtime, config, has_hub=alone is None)
        packages = Packages(project, runtime.lock["info"])
        self.programs: list[Program] = []
        for game in (game for game in self.games if game.folder not in self.broken):
            with self._working_on(game.folder):
                self.programs.append(
                    Program(project, game, config, runtime, packages, can_fetch=edition.is_hosted)
                )
        packages.write_lock(prune=not self.broken and alone is None)

    def build(self, page_data: dict[str, object] | None = None, *, warn: bool = True) -> Files:
        """`page_data` is for the pages' scripts, beside what the builder itself tells them."""
        maker, site, summary = self._maker, Files(), self.summary
        pages = self._game_pages()
        weights = {page.game.slug: _weight(page.parts.needs, maker.runtime_files) for page in pages}
        maker.data = {"slugs": [game.slug for game in self.games]} | (page_data or {})
        maker.data["ahead"] = _within(AHEAD_BUDGET - _weight(maker.runtime_files, {}), weights)
        for page in pages:
            with self._working_on(page.game.folder):
                site |= summary.games.setdefault(page.game.slug, page.files())
                summary.warnings += page.notes
        for game in self.games:
            site |= self._stand_in(game) if game.folder in self.broken else {}
        wheels = [wheel for program in self.programs for wheel in program.wheels]
        site["licences.txt"] = licences(maker.runtime.node_modules, wheels)
        if maker.has_hub:
            hub = HubPage(self._project, maker, self.games)
            able = [page for page in pages if maker.edition.starts_ahead]
            takeovers = {page.game.slug: page.takeover for page in able if page.takeover}
            site = hub.files(takeovers, weights, site["licences.txt"]) | site
            languages = {game.slug: game.language for game in self.games}
            site |= {} if maker.edition.is_copy else hosting_files(maker, hub.copied, languages)
            summary.left_out |= hub.left_out
        if warn:
            summary.print_warnings()
        return site

    def _game_pages(self) -> list[GamePage]:
        sources = {p: t for one in self.programs for p, t in one.code.sources.items()}
        compiled, pages = self._compile(sources), []
        for program in self.programs:
            with self._working_on(folder := program.game.folder):
                own = program.code.sources
                modules = {p: data for p, data in compiled.items() if p.removesuffix("c") in own}
                pages.append(GamePage(self._maker, program, modules, self._project.label(folder)))
                self.summary.warnings += program.notes
                self.summary.left_out |= program.left_out
        return pages

    @contextmanager
    def _working_on(self, folder: Path) -> Iterator[None]:
        try:
            yield
        except (BuildError, OSError) as error:
            if not self._forgives:
                raise
            self.broken[folder] = str(error)

    def _find_games(self, alone: str | None) -> list[Manifest]:
        games: dict[str, Manifest] = {}
        for folder in self._project.game_folders().values():
            game = manifest_from(folder, {}, is_plain=False)
            if alone in (None, game.slug):
                with self._working_on(folder):
                    game = read_manifest(self._project, folder)
            if (other := games.setdefault(game.slug, game)) is not game:
                raise BuildError(
                    f"games/{other.folder.name} and games/{folder.name} would share an address."
                )
        if alone is None:
            return sorted(games.values(), key=lambda game: (game.order, game.slug))
        if alone not in games:
            hint = suggestion(alone, games, "games") if games else "The site has none yet."
            raise BuildError(f'There is no game "{alone}". {hint}')
        return [games[alone]]

    def _stand_in(self, game: Manifest) -> Files:
        page, needs = self._maker.render(
            "broken.html",
            {},
            root=ROOT,
            home=game.folder,
            css=style_sheet("lost"),
            script=self._maker.scripts.hub,
            data={"slug": game.slug},
            values={"title": game.title, "description": self.broken[game.folder]},
        )
        return needs | {f"games/{game.slug}/index.html": page.encode()}


def _weight(files: Files, shared: Files) -> int:
    return sum(len(data) for path, data in files.items() if path not in shared)


def _within(budget: int, weights: dict[str, int]) -> list[str]:
    """In the hub's order, each game that still fits."""
    chosen = []
    for slug, weight in weights.items():
        if weight <= budget:
            budget -= weight
            chosen.append(slug)
    return chosen
