"""The hub, its covers, and the files that an author keeps beside their own."""

import zlib
from typing import NamedTuple

from quadrille.site.common.files import Content, Files, Folder
from quadrille.site.common.text import read_text
from quadrille.site.config.beside_hub import files_beside
from quadrille.site.config.game_toml import Manifest
from quadrille.site.config.project import Project
from quadrille.site.config.selection import Selection
from quadrille.site.config.site_toml import Site, waiting_words
from quadrille.site.pages.fonts import has_devanagari
from quadrille.site.pages.frame import Frame, Rendered, digests_of, render_page, style_sheet, styled
from quadrille.site.pages.hand_over import HandOver, shared_kit
from quadrille.site.pages.policy import strict_policy

LARGEST_COPY = 1_000_000


class Card(NamedTuple):
    game: Manifest
    cover: bytes | None = None
    weight: int = 0  # of its own files
    hand_over: HandOver | None = None


class Hub(NamedTuple):
    files: Files
    copied: list[str]  # the files with plain names that work offline
    font_css: str
    left_out: dict[str, str]


def portable_zip_name(site: Site) -> str:
    return f"{site.slug}-portable.zip"


def hue_of(name: str) -> int:
    return zlib.crc32(name.encode()) % 360


def render_hub(project: Project, frame: Frame, cards: list[Card], licences: bytes) -> Hub:
    site, games, script = frame.site, [card.game for card in cards], frame.scripts.hub
    covers = Folder("covers", {f"{card.game.slug}.svg": _cover(frame, card) for card in cards})
    able = {c.game.slug: c.hand_over for c in cards if c.hand_over and frame.edition.works_ahead}
    kit = shared_kit(list(able.values()))
    font_css = style_sheet("font") if _shows_devanagari(project, site, games) else ""
    style = styled(frame, font_css + style_sheet("hub"), project.root, "./")
    data: dict[str, object] = {"name": site.slug, "say": site.phrases}
    data |= waiting_words(site, {game.slug: game.language for game in games})
    if frame.edition.works_ahead:
        runtime = frame.runtime
        data |= {
            "urls": runtime.urls,
            "unpacker": frame.scripts.xz,
            "lock": runtime.lock,
            "config": frame.config,
            "stamps": {slug: one.stamp for slug, one in able.items()},
            "runtime": {
                "sizes": {path: len(file) for path, file in runtime.files.items()},
                "digests": digests_of(runtime.files),
            },
            "weights": {card.game.slug: card.weight for card in cards},
            "archives": list(kit),
        }

    def render(copies: Files) -> Rendered:
        return render_page(
            frame,
            "index.html",
            covers.files | kit | copies,
            root="./",
            style=style,
            script=script,
            policy=strict_policy(script, style.css).allowing(one.policy for one in able.values()),
            data=data,
            values={
                "games": games,
                "covers": covers.path,
                "portable_zip": portable_zip_name(site),
                "say": site.phrases,
            },
        )

    selection = Selection(project, project.root, site.include, site.exclude)
    page, copies = render({}), Files()
    beside = files_beside(project, page.html, selection)
    if frame.edition.works_ahead:  # the worker keeps only files that are named by content
        plain = beside | {"licences.txt": licences}
        copies = {name: file for name, file in plain.items() if _is_worth_a_copy(name, file)}
        page = render(Folder("copies", copies).files)
    files = beside | page.needs | {"index.html": page.html.encode()}
    return Hub(files, sorted(copies), font_css, selection.left_out)


def _shows_devanagari(project: Project, site: Site, games: list[Manifest]) -> bool:
    own = [site.name, site.description, read_text(project.source("index.html"))]
    theirs = (game.title + game.blurb + game.phrases["language"] for game in games)
    return has_devanagari(*own, *site.phrases.values(), *theirs)


def _is_worth_a_copy(name: str, file: Content) -> bool:
    """A host may refuse a file that has no extension, such as CNAME."""
    return len(file) <= LARGEST_COPY and "." in name[1:]


def _cover(frame: Frame, card: Card) -> bytes:
    if card.cover is not None:
        return card.cover
    game = card.game
    return frame.templates.render(
        "cover.svg", hue=hue_of(game.slug), initial=game.title[:1]
    ).encode()
