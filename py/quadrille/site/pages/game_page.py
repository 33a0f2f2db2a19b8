"""What the page of every kind of game is made from, and what it yields."""

import posixpath
from collections.abc import Iterator
from typing import NamedTuple

from quadrille.site.bundle.game_files import Packed
from quadrille.site.common.files import Files, text_of
from quadrille.site.common.urls import addresses_in_css, folder_of, way_up
from quadrille.site.config.game import Game
from quadrille.site.config.game_toml import Manifest, site_phrases
from quadrille.site.packages.wheels import lock_entries
from quadrille.site.pages import checks
from quadrille.site.pages.fonts import message_font
from quadrille.site.pages.frame import Frame, render_page, style_sheet, styled
from quadrille.site.pages.hand_over import HandOver
from quadrille.site.pages.policy import strict_policy


class GamePage(NamedTuple):
    html: str
    needs: Files
    notes: list[str]
    hand_over: HandOver | None = None


def loader_data(frame: Frame, packed: Packed) -> dict[str, object]:
    code, manifest = packed.program.code, packed.program.game.manifest
    return {
        "slug": manifest.slug,
        "urls": frame.runtime.urls,
        "unpacker": frame.scripts.xz,
        "archives": packed.archives,
        "wheels": packed.wheels,
        "spare": packed.spare,
        "lock": frame.runtime.lock
        | {"packages": lock_entries(packed.program.wheels, packed.wheels)},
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
        "here": packed.folder + frame.edition.page_name,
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


def render_mistake(frame: Frame, game: Manifest, mistake: str) -> GamePage:
    """Under `serve`, this stands in for a game that does not build."""
    root = way_up(folder_of(game.slug, has_hub=frame.has_hub))
    style, script = styled(frame, style_sheet("notice"), game.folder, root), frame.scripts.hub
    html, needs = render_page(
        frame,
        "broken.html",
        {},
        root=root,
        style=style,
        script=script,
        policy=strict_policy(script, style.css),
        data={"slug": game.slug},
        values={"title": game.title, "description": mistake},
    )
    return GamePage(html, needs, [])
