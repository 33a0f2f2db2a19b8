"""What the page of every kind of game is made from, and what it yields."""

import posixpath
from collections.abc import Iterator
from typing import NamedTuple

from quadrille.site.common.files import Files, text_of
from quadrille.site.inputs.addresses import addresses_in_css
from quadrille.site.inputs.game import Game
from quadrille.site.inputs.game_toml import Manifest, site_phrases
from quadrille.site.packing.game_files import Packed
from quadrille.site.pages import checks
from quadrille.site.pages.fonts import message_font
from quadrille.site.pages.frame import ROOT, Frame, render_page, style_sheet, styled
from quadrille.site.pages.hand_over import HandOver
from quadrille.site.pages.policy import strict_policy


class GamePage(NamedTuple):
    html: str
    needs: Files
    notes: list[str]
    hand_over: HandOver | None = None


def folder_of(slug: str, *, has_hub: bool) -> str:
    """A game without a hub takes its place."""
    return f"games/{slug}/" if has_hub else ""


def way_up(*, has_hub: bool) -> str:
    """From a game's own address to the site's root. PyScript does not go by <base>."""
    return ROOT if has_hub else "./"


def loader_data(frame: Frame, packed: Packed) -> dict[str, object]:
    code, manifest = packed.program.code, packed.program.game.manifest
    return {
        "slug": manifest.slug,
        "urls": frame.runtime.urls,
        "unpacker": frame.scripts.xz,
        "archives": packed.archives,
        "wheels": packed.wheels,
        "lock": frame.runtime.lock,
        "hasFs": code.uses("pyscript.fs"),
        "callsReady": code.uses("quadrille.browser.page.ready"),
        "font": message_font(manifest.language),
    }


def shell_values(frame: Frame, packed: Packed) -> dict[str, object]:
    game = packed.program.game.manifest
    return {
        "game": game,
        "say": game.phrases,
        "english": site_phrases("en"),
        "base": way_up(has_hub=frame.has_hub) + packed.assets_path,
        "here": folder_of(game.slug, has_hub=frame.has_hub) + frame.edition.page_name,
        "carriers": packed.carriers,
        "config": packed.config,
        "frame_script": "" if frame.edition.is_hosted else frame.scripts.frame,
    }


def notes_on_css(game: Game, name: str, css: str) -> Iterator[str]:
    addresses, label = addresses_in_css(css), f"{game.label}/{name}"
    return checks.missing_files(label, addresses, game.contents.assets, posixpath.dirname(name))


def notes_on_assets(game: Game) -> Iterator[str]:
    for name, file in game.contents.assets.items():
        if name.endswith(".css"):
            yield from notes_on_css(game, name, text_of(file))
        if name.endswith(".html") and "core.js" in text_of(file):
            yield f"{game.label}/{name}: only index.html is given our runtime."


def render_mistake(frame: Frame, game: Manifest, mistake: str) -> GamePage:
    """Under `serve`, this stands in for a game that does not build."""
    style, script = styled(frame, style_sheet("notice"), game.folder, ROOT), frame.scripts.hub
    html, needs = render_page(
        frame,
        "broken.html",
        {},
        root=ROOT,
        style=style,
        script=script,
        policy=strict_policy(script, style.css),
        data={"slug": game.slug},
        values={"title": game.title, "description": mistake},
    )
    return GamePage(html, needs, [])
