"""Putting the site together, in memory."""

import os
from collections.abc import Callable
from pathlib import Path

from quadrille.site.inputs.game_toml import Manifest, find_games
from quadrille.site.inputs.pyscript_toml import read_configuration
from quadrille.site.inputs.text import read_text
from quadrille.site.packing.bytecode import compile_sources
from quadrille.site.packing.game_modules import gather
from quadrille.site.packing.runtime import load_runtime, pack
from quadrille.site.pages import editions, portable
from quadrille.site.pages.assets import Files, Folder, read_folder
from quadrille.site.pages.editions import Edition
from quadrille.site.pages.fonts import resolve_fonts
from quadrille.site.pages.licensing import licences
from quadrille.site.pages.scripts import bundle
from quadrille.site.pages.templating import Templates
from quadrille.site.project import WEB, Project
from quadrille.site.toolchain.node import node_modules

Compiler = Callable[[dict[str, str]], Files]

# Every game page, and the folder that its <base> names, lies two levels below the hub.
ROOT = "../../"
PORTABLE_ZIP = "quadrille-portable.zip"
NOT_ASSETS = ("game.toml", "index.html", "style.css", "cover.svg")


def build_dist(project: Project) -> Files:
    """The site to publish, with the portable edition inside as a download."""
    return Builder(project).build() | {PORTABLE_ZIP: build_portable_zip(project)}


def build_portable_zip(project: Project) -> bytes:
    return portable.archive(Builder(project, editions.PORTABLE).build())


class Builder:
    """Builds one edition of a project."""

    def __init__(
        self, project: Project, edition: Edition = editions.WEB, compiler: Compiler | None = None
    ) -> None:
        # The author's mistakes come first, before anything slow.
        self._games = find_games(project)
        self._config, self._config_files = read_configuration(project)
        self._project = project
        self._edition = edition
        self._runtime = load_runtime(node_modules(project))
        self._compile = compiler or (lambda code: compile_sources(self._runtime.node_modules, code))
        self._scripts = bundle(self._runtime.node_modules, edition.name, edition.worker)
        self._templates = Templates(project)
        self._site: Files = {}
        self._icons = Folder("icons", read_folder(WEB / "icons"))
        self._page_data: dict[str, object] = {"slugs": [game.slug for game in self._games]}

    def build(self, page_data: dict[str, object] | None = None) -> Files:
        """`page_data` is for the pages' scripts, beside what the builder itself tells them."""
        self._page_data |= page_data or {}
        library = self._runtime.library
        code = {game.slug: gather(self._project, game, library) for game in self._games}
        compiled = self._compile({p: text for c in code.values() for p, text in c.sources.items()})
        for game in self._games:
            own = code[game.slug].sources
            modules = {path: data for path, data in compiled.items() if path.rstrip("c") in own}
            self._add_game(game, pack(modules | library.files(code[game.slug].library)))
        self._add_hub()
        self._site["licences.txt"] = licences(self._runtime.node_modules)
        if self._edition.is_hosted:
            self._add_hosting_files()
        return self._site

    def _add_game(self, game: Manifest, python: bytes) -> None:
        runtime = self._runtime
        own = Folder(game.slug, _game_assets(game))
        archive = Folder(f"{game.slug}-code", {"game.pack": python})
        interpreter = Folder("boot", {"interpreter.js": read_text(WEB / "interpreter.js").encode()})
        shared = runtime.files | interpreter.files | self._config_files
        deliver = self._edition.deliver
        code = deliver("runtime", shared) | deliver(f"{game.slug}-code", archive.files)
        urls = {
            "interpreter": interpreter.path + "interpreter.js",
            "pyodide": runtime.pyodide.path,
            "pyscript": runtime.pyscript.path + "core.js",
            "library": runtime.python.path + "library.pack",
            "game": archive.path + "game.pack",
        }
        style = game.folder / "style.css"
        self._add_page(
            f"games/{game.slug}/index.html",
            code | own.files,
            home=game.folder,
            css=_style("shell") + read_text(style, self._project.label(style)),
            script=self._scripts.game,
            data={"slug": game.slug, "urls": urls, "lock": runtime.lock},
            root=ROOT,
            game=game,
            frame_script="" if self._edition.is_hosted else self._scripts.frame,
            say=game.phrases,
            base=ROOT + own.path,
            carriers=[path for path in code if path not in shared | archive.files],
            config=self._config | {"interpreter": ROOT + urls["interpreter"]},
        )

    def _add_hub(self) -> None:
        covers = {f"{g.slug}.svg": (g.folder / "cover.svg").read_bytes() for g in self._games}
        folder = Folder("covers", covers)
        self._add_page(
            "index.html",
            folder.files,
            home=self._project.root,
            css=_style("hub"),
            script=self._scripts.hub,
            data={},
            root="./",
            games=self._games,
            covers=folder.path,
            portable_zip=PORTABLE_ZIP,
        )

    def _add_page(
        self,
        path: str,
        needs: Files,
        *,
        home: Path,
        css: str,
        script: str,
        data: dict[str, object],
        root: str,
        **values: object,
    ) -> None:
        edition = self._edition
        style = resolve_fonts(css, home, self._runtime.node_modules, root, edition.publish_font)
        icon = self._icons.path + "icon.svg"
        needs = needs | style.fonts | {icon: self._icons.files[icon]}
        # The loader and the service worker learn from this what belongs to the page.
        sizes = {name: len(needs[name]) for name in sorted(needs)}
        site_url = os.environ.get("QUADRILLE_SITE_URL", "").rstrip("/")
        self._site |= needs
        self._site[path] = self._templates.render(
            path,
            script=script,
            css=style.css,
            strict=edition.has_policy,
            data=self._page_data | data | {"root": root, "sizes": sizes},
            root=root,
            edition=edition.name,
            index=edition.page_name,
            icons=self._icons.path,
            site_url=site_url,
            **values,
        )

    def _add_hosting_files(self) -> None:
        self._site |= self._icons.files
        self._site[".nojekyll"] = b""
        self._site["404.html"] = self._templates.render(
            "404.html", script=self._scripts.lost, css=_style("lost"), strict=True
        )
        manifest = read_text(WEB / "manifest.webmanifest").replace("{icons}", self._icons.path)
        self._site["manifest.webmanifest"] = manifest.encode()
        self._site["sw.js"] = self._scripts.worker.encode()


def _style(name: str) -> str:
    return read_text(WEB / "styles" / f"{name}.css")


def _game_assets(game: Manifest) -> Files:
    """A game's images, sounds and other files. The page's <base> makes their plain names work."""
    files = read_folder(game.folder)
    return {n: data for n, data in files.items() if n not in NOT_ASSETS and not n.endswith(".py")}
