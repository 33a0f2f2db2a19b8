"""Putting the site together, in memory."""

import sys
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from quadrille.site.errors import BuildError
from quadrille.site.inputs.game_toml import Manifest, manifest_from, read_manifest
from quadrille.site.inputs.pyscript_toml import read_configuration
from quadrille.site.inputs.text import read_text
from quadrille.site.packing.bytecode import compile_sources
from quadrille.site.packing.packages import Packages
from quadrille.site.packing.program import Program
from quadrille.site.packing.runtime import load_runtime
from quadrille.site.pages import editions, portable
from quadrille.site.pages.assets import Files, Folder
from quadrille.site.pages.editions import Edition
from quadrille.site.pages.game_page import ROOT, GamePage
from quadrille.site.pages.licensing import licences
from quadrille.site.pages.page_maker import PageMaker, style_sheet
from quadrille.site.pages.policy import strict_policy
from quadrille.site.project import WEB, Project
from quadrille.site.toolchain.node import node_modules

Compiler = Callable[[dict[str, str]], Files]

PORTABLE_ZIP = "quadrille-portable.zip"


def build_dist(project: Project) -> Files:
    """The site to publish, with the portable edition inside as a download."""
    return Builder(project).build() | {PORTABLE_ZIP: build_portable_zip(project)}


def build_portable_zip(project: Project) -> bytes:
    return portable.archive(Builder(project, editions.PORTABLE).build(warn=False))


class Builder:
    """Builds one edition. If it `forgives`, a game's mistake only goes into `broken`."""

    def __init__(
        self,
        project: Project,
        edition: Edition = editions.WEB,
        compiler: Compiler | None = None,
        *,
        forgives: bool = False,
    ) -> None:
        self._project = project
        self._forgives = forgives
        self.broken: dict[Path, str] = {}
        # The author's mistakes come first, before anything slow.
        self._games = self._find_games()
        config = read_configuration(project)
        runtime = load_runtime(node_modules(project))
        self._compile = compiler or (lambda code: compile_sources(runtime.node_modules, code))
        self._maker = PageMaker(project, edition, runtime)
        packages = Packages(project, runtime.lock["info"])
        self.programs: list[Program] = []
        for game in (game for game in self._games if game.folder not in self.broken):
            with self._working_on(game.folder):
                self.programs.append(
                    Program(project, game, config, runtime, packages, can_fetch=edition.is_hosted)
                )
        packages.write_lock(prune=not self.broken)

    def build(self, page_data: dict[str, object] | None = None, *, warn: bool = True) -> Files:
        """`page_data` is for the pages' scripts, beside what the builder itself tells them."""
        maker, site, notes = self._maker, Files(), list[str]()
        maker.data = {"slugs": [game.slug for game in self._games]} | (page_data or {})
        compiled = self._compile(
            {p: t for one in self.programs for p, t in one.code.sources.items()}
        )
        for program in self.programs:
            with self._working_on(folder := program.game.folder):
                own = program.code.sources
                modules = {p: data for p, data in compiled.items() if p.removesuffix("c") in own}
                page = GamePage(maker, program, modules, self._project.label(folder))
                site |= page.files()
                notes += program.notes + page.notes
        for game in self._games:
            site |= self._stand_in(game) if game.folder in self.broken else {}
        site |= self._hub()
        wheels = [wheel for program in self.programs for wheel in program.wheels]
        site["licences.txt"] = licences(maker.runtime.node_modules, wheels)
        for note in dict.fromkeys(notes if warn else ()):
            print(f"warning: {note}", file=sys.stderr, flush=True)
        return site | (self._hosting_files() if maker.edition.is_hosted else {})

    @contextmanager
    def _working_on(self, folder: Path) -> Iterator[None]:
        try:
            yield
        except (BuildError, OSError) as error:
            if not self._forgives:
                raise
            self.broken[folder] = str(error)

    def _find_games(self) -> list[Manifest]:
        games: dict[str, Manifest] = {}
        for folder in self._project.game_folders().values():
            game = manifest_from(folder, {}, is_plain=False)
            with self._working_on(folder):
                game = read_manifest(self._project, folder)
            if (other := games.setdefault(game.slug, game)) is not game:
                raise BuildError(
                    f"games/{other.folder.name} and games/{folder.name} would share an address."
                )
        return sorted(games.values(), key=lambda game: (game.order, game.slug))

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

    def _cover(self, game: Manifest) -> bytes:
        if (game.folder / "cover.svg").exists():
            return (game.folder / "cover.svg").read_bytes()
        hue = zlib.crc32(game.slug.encode()) % 360
        return self._maker.templates.render("cover.svg", hue=hue, initial=game.title[:1]).encode()

    def _hub(self) -> Files:
        covers = Folder("covers", {f"{game.slug}.svg": self._cover(game) for game in self._games})
        page, needs = self._maker.render(
            "index.html",
            covers.files,
            root="./",
            home=self._project.root,
            css=style_sheet("hub"),
            script=self._maker.scripts.hub,
            data={},
            values={"games": self._games, "covers": covers.path, "portable_zip": PORTABLE_ZIP},
        )
        return needs | {"index.html": page.encode()}

    def _hosting_files(self) -> Files:
        maker = self._maker
        script, css = maker.scripts.lost, style_sheet("lost")
        lost = maker.templates.render(
            "404.html", script=script, css=css, policy=strict_policy(script, css)
        )
        manifest = read_text(WEB / "manifest.webmanifest").replace("{icons}", maker.icons.path)
        return maker.icons.files | {
            ".nojekyll": b"",
            "404.html": lost.encode(),
            "manifest.webmanifest": manifest.encode(),
            "sw.js": maker.scripts.worker.encode(),
        }
