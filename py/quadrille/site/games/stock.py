"""A game that was written for stock PyScript. Its page stays the author's, but for our runtime."""

import json
import posixpath
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from quadrille.site.bundle.game_files import Packed
from quadrille.site.common.errors import BuildError
from quadrille.site.common.files import Folder, text_of
from quadrille.site.common.markup import find_tags, start_tag
from quadrille.site.common.text import read_text
from quadrille.site.config.game import Game, Source, read_contents
from quadrille.site.config.game_toml import read_manifest
from quadrille.site.config.project import Project
from quadrille.site.config.pyscript_toml import Configuration
from quadrille.site.games.stock_dialect import check_dialect, why_no_python
from quadrille.site.games.stock_markup import StockPage, is_python
from quadrille.site.games.stock_policy import inline_javascript, stock_policy
from quadrille.site.pages import checks, game_page
from quadrille.site.pages.frame import Frame, render_page, style_sheet, styled
from quadrille.site.pages.game_page import GamePage
from quadrille.site.pages.launchers import launch

TEMPLATES = ("stock-head.html", "stock-foot.html")
MENU_TEMPLATES = ("menu-head.html", "page-data.html")  # where only the further pages run Python


def read(
    project: Project, site_config: Configuration, folder: Path, text: str
) -> tuple[Game, "partial[GamePage]"]:
    label = project.label(folder)
    page = StockPage(folder, label, "index.html", text)
    manifest = read_manifest(project, folder, page.said_of_itself())
    # It may link to or fetch any of its files.
    contents = read_contents(
        project, manifest, lambda name: name not in ("game.toml", "index.html")
    )
    game = Game(manifest, label, contents, [], "", Configuration(folder, label))
    if not (page.scripts or further_pages(game)):
        raise BuildError(why_no_python(page, contents.assets))
    return _with_page(site_config, game, page)


def further_pages(game: Game) -> dict[Path, Game]:
    """The folder's other pages that run Python, yet to be read."""
    return {
        game.manifest.folder / name: replace(game, page=name)
        for name, file in game.contents.assets.items()
        if name.lower().endswith((".html", ".htm"))
        and any(map(is_python, find_tags(text_of(file))))
    }


def read_further_page(site_config: Configuration, game: Game) -> tuple[Game, "partial[GamePage]"]:
    folder = game.manifest.folder
    text = read_text(folder / game.page, f"{game.label}/{game.page}")
    return _with_page(site_config, game, StockPage(folder, game.label, game.page, text))


def _with_page(
    site_config: Configuration, game: Game, page: StockPage
) -> tuple[Game, "partial[GamePage]"]:
    label, notes = game.label, check_dialect(page, game.contents.assets)
    if page.is_micropython:
        notes.append(f'{label}: type="mpy" runs on Pyodide here, not on MicroPython.')
    own = page.configuration()
    settings = {"plugins": site_config.settings.get("plugins", [])} | own.settings
    config = replace(own, settings=settings, notes=own.notes + notes)
    scripts = [(f"{label}/{script.file}", script.source) for script in page.scripts]
    roots = [Source(path, code, path.partition("#")[0], is_main=True) for path, code in scripts]
    game = replace(game, roots=roots, package="", config=config, imported=("pyscript",))
    return game, partial(render, page)


def render(page: StockPage, frame: Frame, packed: Packed) -> GamePage:
    game, code, root = packed.program.game, packed.program.code, packed.root
    assets, listed = game.contents.assets, game.config.files + game.config.js_modules
    sheets = [text_of(file) for name, file in assets.items() if name.endswith(".css")]
    modules = [text_of(file) for name, file in assets.items() if name.endswith((".js", ".mjs"))]
    inline = inline_javascript(page.tags)
    addresses = list(checks.addresses_in_tags(page.tags))
    addresses += [a for text in inline + modules + sheets for a in checks.addresses_imported(text)]
    remote = addresses + [file for file, _ in listed if isinstance(file, str)]

    script = frame.scripts.stock + frame.scripts.game
    policy = stock_policy(script, page.tags, code, modules, sheets + remote)
    core_css = frame.runtime.node_modules / "@pyscript/core/dist/core.css"
    core = Folder("pyscript-style", {"core.css": core_css.read_bytes()})
    has_icon = any("icon" in tag.attributes.get("rel", "") for tag in page.tags)
    head, foot = (
        render_page(
            frame,
            template,
            packed.needs | core.files,
            root=root,
            style=styled(frame, style_sheet("screens"), game.manifest.folder, root),
            script=script,
            policy=policy,
            data=game_page.loader_data(frame, packed) | {"isStock": True},
            values=game_page.shell_values(frame, packed)
            | {"title": game.manifest.title, "has_icon": has_icon},
        )
        for template in (TEMPLATES if page.scripts else MENU_TEMPLATES)
    )
    launchers = list(_launchers(page, packed))
    html = page.rewritten(head.html, foot.html, launchers, f"{root}{core.path}core.css")
    missing = checks.missing_files(page.label, addresses, assets, posixpath.dirname(game.page))
    return GamePage(html, foot.needs, [*missing, *game_page.notes_on_assets(game)])


def _launchers(page: StockPage, packed: Packed) -> Iterator[str]:
    """Each keeps the attributes of the script that it replaces."""
    roots, authored = packed.program.game.roots, packed.program.code.authored
    for root, script in zip(roots, page.scripts, strict=True):
        is_async, name = script.is_async or authored[root.path].awaits, script.tag.name
        attributes = {key: value for key, value in script.tag.attributes.items() if key != "src"}
        attributes |= {"async": str(is_async).lower(), "config": json.dumps(packed.config)}
        attributes |= {"type": "py"} if name == "script" else {}
        call = launch(root.path, "", is_async=is_async, is_last=root is roots[-1])
        yield f"{start_tag(name.removeprefix('m'), attributes)}{call}</{name.removeprefix('m')}>"
