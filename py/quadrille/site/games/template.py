"""A game whose page is a template that extends game.html, and whose Python starts in main.py."""

import re
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from quadrille.site.bundle.game import Game
from quadrille.site.bundle.how_to_play import is_how_to_play
from quadrille.site.bundle.imports import ImportGraph, Source, file_of, follow_imports
from quadrille.site.bundle.media import is_media
from quadrille.site.bundle.pack import Bundle
from quadrille.site.bundle.published_files import errors_if_left_out, published_files
from quadrille.site.bundle.resolve import read_module
from quadrille.site.common.errors import BuildError
from quadrille.site.common.files import Files, OnDisk, fingerprint, text_of
from quadrille.site.common.markup import find_tags
from quadrille.site.common.text import read_text
from quadrille.site.config.editions import Edition
from quadrille.site.config.found_game import FoundGame
from quadrille.site.config.game_toml import Manifest, check_slug, read_manifest
from quadrille.site.config.project import Project
from quadrille.site.config.pyscript_toml import NAMES, read_config, site_defaults
from quadrille.site.config.target import Target
from quadrille.site.games.template_media import media_to_preload, media_warnings
from quadrille.site.pages import checks
from quadrille.site.pages.context import RenderContext
from quadrille.site.pages.game_page import GamePage, HandOver, Shell, render_in_shell
from quadrille.site.pages.launchers import launcher_tag
from quadrille.site.toolchain.node import node_modules

NOT_ASSETS = ("game.toml", "index.html", "style.css", "cover.svg")
LARGEST_IN_ARCHIVE = 1_000_000
LISTS_MODULES = ("pkgutil.iter_modules", "pkgutil.walk_packages")
HASH_PLACEHOLDER = "--page-hash--"


def is_template(page: str) -> bool:
    return bool(re.search(r"\{%[-+]?\s*(extends|include)\b", page))


def read(target: Target, found: FoundGame) -> "TemplateGame":
    check_slug(found.table.get("slug", found.name))
    project, folder = target.project, found.path
    manifest, label = read_manifest(target, found), project.label(folder)
    main = Source(
        f"games/{manifest.slug}/main.py",
        read_text(folder / "main.py", f"{label}/main.py"),
        f"{label}/main.py",
        f"games.{manifest.slug}",
        folder / "main.py",
        is_main=True,
    )
    find = partial(_find_own_module, project, manifest)
    modules = follow_imports([main], find, node_modules(project.cache)).authored
    sources = [folder / name for name in ("index.html", "style.css", *NAMES)]
    files = published_files(target, manifest, sources + [s.file for s, _ in modules if s.file])
    # How to play is within the page, so its file is wanted only by a game that links to it.
    texts = [text_of(OnDisk(folder / "index.html")), *(source.text for source, _ in modules)]
    unwanted = {n for n in files.found if is_how_to_play(n) and all(n not in t for t in texts)}
    return TemplateGame(
        target=target,
        manifest=manifest,
        label=label,
        files=files,
        assets={
            name: OnDisk(file)
            for name, file in files.found.items()
            if not (name in NOT_ASSETS or name.endswith(".py") or name in unwanted)
        },
        scripts=[main],
        config=read_config(project, folder).on_top_of(site_defaults(target)),
    )


def _find_own_module(project: Project, manifest: Manifest, name: str, _: Source) -> Source | None:
    package = f"games.{manifest.slug}"
    if name == "games":
        return Source("games/__init__.py", "", name, name, is_authored=False)
    if not f"{name}.".startswith(f"{package}."):
        return None
    file = file_of(manifest.folder, name.removeprefix(package))
    return read_module(project, name, file) if file else None


@dataclass(frozen=True, kw_only=True)
class TemplateGame(Game):
    def find_module(self, name: str, importer: Source) -> Source | None:
        return _find_own_module(self.project, self.manifest, name, importer)

    def advice_on_local_import(self, name: str) -> str:
        return f'import "{name}" as "games.{self.manifest.slug}.{name}".'

    def modules_as_files(self, graph: ImportGraph, shared: dict[str, Path]) -> dict[str, Path]:
        """All that it has, if it looks for modules as it runs."""
        is_dynamic = any(scan.has_dynamic_imports for _, scan in graph.authored)
        if not (is_dynamic or graph.uses(*LISTS_MODULES)):
            return {}
        own = {f"games/{self.manifest.slug}/{name}": f for name, f in self.files.found.items()}
        return {path: file for path, file in (own | shared).items() if file.suffix == ".py"}

    def python_files(self, edition: Edition) -> Files:
        """Not its media, which the page fetches for itself."""
        return {
            name: file
            for name, file in self.assets.items()
            if not is_media(name) and (len(file) <= LARGEST_IN_ARCHIVE or not edition.can_fetch)
        }

    def lazy_files(self, edition: Edition) -> list[str]:
        return sorted(self.assets.keys() - self.python_files(edition).keys())

    def preloaded_media(self, graph: ImportGraph) -> list[str]:
        return media_to_preload(self.manifest.preload, graph, self.assets)

    def render(self, context: RenderContext, bundle: Bundle) -> GamePage:
        graph, main, index = bundle.resolved.graph, self.scripts[0], f"{self.label}/index.html"
        css = self._style_sheet()
        # Starting asynchronously imports asyncio, which a game that never waits is spared.
        is_async = (
            graph.modules[main.path].scan.awaits or graph.imports("asyncio") or bool(bundle.wheels)
        )
        launcher = launcher_tag(bundle, main, is_async=is_async)
        template = f"games/{self.manifest.slug}/index.html"
        shell = Shell(template, css, launcher, data={"hash": HASH_PLACEHOLDER})
        html, files, policy = render_in_shell(context, bundle, shell)
        if launcher not in html:
            raise BuildError(f'{index} runs no Python. Begin it with {{% extends "game.html" %}}.')

        tags = [tag for tag in find_tags(html) if tag.name != "style"]
        warnings = [
            *media_warnings(graph, self.assets, bundle.preloaded),
            *checks.clashing_ids(index, tags),
            *checks.missing_files(index, checks.urls_in_tags(tags), self.assets | files),
            *checks.missing_from_css(self.label, "style.css", css, self.assets),
            *checks.missing_from_style_sheets(self.label, self.assets),
        ]
        page_hash, hand_over = fingerprint({"page": html.encode()}), None
        has_scripts = any(tag.name == "script" and "src" in tag.attributes for tag in tags)
        if self._can_use_hubs_python(context, bundle) and not (has_scripts or policy.may_eval):
            hand_over = HandOver(page_hash, policy, bundle.modules)
        return GamePage(html.replace(HASH_PLACEHOLDER, page_hash), files, warnings, hand_over)

    def _style_sheet(self) -> str:
        file = self.manifest.folder / "style.css"
        if not file.exists():
            return ""
        for error in errors_if_left_out(self.target, self.manifest, [file]):
            raise BuildError(error)
        return read_text(file, self.project.label(file))

    def _can_use_hubs_python(self, context: RenderContext, bundle: Bundle) -> bool:
        config, graph = self.config, bundle.resolved.graph
        has_own_config = config.settings != context.config or config.files or config.js_modules
        uses_pyscript = graph.imports("pyscript") or graph.imports("polyscript")
        return not (has_own_config or bundle.wheels or uses_pyscript)
