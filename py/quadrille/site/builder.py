"""Putting the site together, in memory."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Literal

from quadrille.site import portable
from quadrille.site.compiler import compile_sources
from quadrille.site.configuration import read_configuration
from quadrille.site.gathering import gather
from quadrille.site.licensing import licences
from quadrille.site.manifest import Manifest, find_games
from quadrille.site.node import node_modules
from quadrille.site.output import Files, Folder
from quadrille.site.project import SITE, Project, files_under
from quadrille.site.reading import read_text
from quadrille.site.runtime import load_runtime, pack
from quadrille.site.styles import resolve_fonts
from quadrille.site.templating import Templates, static_text

Edition = Literal["web", "portable", "live"]
Compiler = Callable[[dict[str, str]], Files]

# Every game page, and the folder that its <base> names, lies two levels below the hub.
ROOT = "../../"
PORTABLE_ZIP = "quadrille-portable.zip"
NOT_ASSETS = ("game.toml", "index.html", "style.css", "cover.svg")
WORKBOX = ("core", "routing", "strategies")
EDITION_SCRIPTS = {
    "web": ("hosted.js", "offline.js"),
    "live": ("hosted.js", "live-reload.js"),
    "portable": ("portable.js",),
}


def build_dist(project: Project) -> Files:
    """The site to publish, with the portable edition inside as a download."""
    return Builder(project, "web").build() | {PORTABLE_ZIP: build_portable_zip(project)}


def build_portable_zip(project: Project) -> bytes:
    return portable.archive(Builder(project, "portable").build())


class Builder:
    """Builds one edition: "web" to publish, "portable" for file://, or "live" for `serve`."""

    def __init__(
        self, project: Project, edition: Edition, compiler: Compiler | None = None
    ) -> None:
        # The author's mistakes come first, before anything slow.
        self._games = find_games(project)
        self._config, self._config_files = read_configuration(project)
        self._project = project
        self._edition = edition
        self._runtime = load_runtime(node_modules(project))
        self._compile = compiler or (lambda code: compile_sources(self._runtime.node_modules, code))
        self._templates = Templates(project)
        self._site: Files = {}
        self._icons = Folder("icons", _read_all(SITE / "static" / "icons"))
        pages = ["", *(f"games/{game.slug}/" for game in self._games)]
        self._page_data: dict[str, object] = {"pages": pages}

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
        if self._edition != "portable":
            self._add_hosting_files()
        return self._site

    def _add_game(self, game: Manifest, python: bytes) -> None:
        runtime = self._runtime
        own = Folder(game.slug, _game_assets(game))
        archive = Folder(f"{game.slug}-code", {"game.pack": python})
        interpreter = Folder("boot", {"interpreter.js": static_text("interpreter.js").encode()})
        shared = runtime.files | interpreter.files | self._config_files
        needs = shared | archive.files | own.files
        carriers: Files = {}
        if self._edition == "portable":
            carriers = portable.carrier("runtime", shared)
            carriers |= portable.carrier(f"{game.slug}-code", archive.files)
            needs = carriers | own.files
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
            needs,
            css=static_text("shell.css") + read_text(style, self._project.label(style)),
            scripts=("loader.js", "downloads.js", "boot.js"),
            data={"urls": urls, "lock": runtime.lock},
            root=ROOT,
            game=game,
            say=game.phrases,
            base=ROOT + own.path,
            carriers=list(carriers),
            config=self._config | {"interpreter": ROOT + urls["interpreter"]},
        )

    def _add_hub(self) -> None:
        covers = {f"{g.slug}.svg": (g.folder / "cover.svg").read_bytes() for g in self._games}
        folder = Folder("covers", covers)
        self._add_page(
            "index.html",
            folder.files,
            css=static_text("hub.css"),
            scripts=("hub.js",),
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
        css: str,
        scripts: tuple[str, ...],
        data: dict[str, object],
        root: str,
        **values: object,
    ) -> None:
        is_portable = self._edition == "portable"
        style = resolve_fonts(css, self._runtime.node_modules, root, embed=is_portable)
        icon = self._icons.path + "icon.svg"
        needs = needs | style.fonts | {icon: self._icons.files[icon]}
        # The loader and the service worker learn from this what belongs to the page.
        sizes = {name: len(needs[name]) for name in sorted(needs)}
        site_url = os.environ.get("QUADRILLE_SITE_URL", "").rstrip("/")
        self._site |= needs
        self._site[path] = self._templates.render(
            path,
            script=static_text("page.js", *EDITION_SCRIPTS[self._edition], *scripts),
            css=style.css,
            strict=not is_portable,
            data=self._page_data | data | {"root": root, "sizes": sizes},
            root=root,
            edition=self._edition,
            index="index.html" if is_portable else "",
            icons=self._icons.path,
            site_url=site_url,
            **values,
        )

    def _add_hosting_files(self) -> None:
        self._site |= self._icons.files
        self._site[".nojekyll"] = b""
        self._site["404.html"] = self._templates.render(
            "404.html", script=static_text("lost.js"), css=static_text("lost.css"), strict=True
        )
        manifest = static_text("manifest.webmanifest").replace("{icons}", self._icons.path)
        self._site["manifest.webmanifest"] = manifest.encode()
        if self._edition == "live":
            self._site["sw.js"] = static_text("sw-retire.js").encode()
            return
        workbox = [
            read_text(self._runtime.node_modules / f"workbox-{part}/build/workbox-{part}.prod.js")
            for part in WORKBOX
        ]
        self._site["sw.js"] = "\n".join([*workbox, static_text("sw.js")]).encode()


def _read_all(folder: Path) -> Files:
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files_under(folder)}


def _game_assets(game: Manifest) -> Files:
    """A game's images, sounds and other files. The page's <base> makes their plain names work."""
    files = _read_all(game.folder)
    return {n: data for n, data in files.items() if n not in NOT_ASSETS and not n.endswith(".py")}
