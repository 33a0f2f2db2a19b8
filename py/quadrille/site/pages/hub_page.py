"""The hub, its covers, and the files that lie beside an author's own."""

import zlib
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from quadrille.site.bundle.how_to_play import HowToPlay
from quadrille.site.common.errors import BuildError
from quadrille.site.common.files import Content, Files, HashedFolder, OnDisk, total_size
from quadrille.site.common.text import read_text
from quadrille.site.config.game_toml import Manifest
from quadrille.site.config.hub_files import hub_files
from quadrille.site.config.project import Project
from quadrille.site.config.selection import Selection
from quadrille.site.config.site_toml import Site, offline_phrases
from quadrille.site.pages.context import (
    RenderContext,
    Rendered,
    digests_of,
    render_page,
    style_sheet,
    with_fonts,
)
from quadrille.site.pages.fonts import has_devanagari
from quadrille.site.pages.game_page import SESSION, HandOver
from quadrille.site.pages.policy import strict_policy
from quadrille.site.runtime.archives import deflated_zip

LARGEST_CACHED = 1_000_000
PRECACHE_BUDGET = 10_000_000  # bytes that a visit may cache of games that were not asked for


class Card(NamedTuple):
    game: Manifest
    cover: Path | None = None
    size: int = 0  # of its own files
    hand_over: HandOver | None = None
    has_editor: bool = False
    how_to_play: HowToPlay = HowToPlay()


class Hub(NamedTuple):
    files: Files
    cached_by_name: list[str]  # the files with plain names that work offline
    font_css: str
    left_out: dict[Path, str]


def portable_zip_name(site: Site) -> str:
    return f"{site.slug}-portable.zip"


def hue_of(name: str) -> int:
    return zlib.crc32(name.encode()) % 360


def render_hub(context: RenderContext, cards: list[Card], licences: bytes) -> Hub:
    project, site, script = context.project, context.site, context.scripts.hub
    games = [replace(card.game, cover=_cover_name(card)) for card in cards]
    covers = HashedFolder("covers", {_cover_name(card): _cover(context, card) for card in cards})
    hand_overs: dict[str, HandOver] = {}
    if context.edition.has_offline_cache:
        hand_overs = {card.game.slug: card.hand_over for card in cards if card.hand_over}
    kit = _shared_kit(list(hand_overs.values()))
    font_css = style_sheet("font") if _shows_devanagari(project, site, cards) else ""
    daily = {game.slug: game.daily for game in games if game.daily}
    sheets = ["hub", "cards", *(["calendar"] if daily else [])]
    style = with_fonts(context, font_css + "".join(map(style_sheet, sheets)), "./")
    data: dict[str, object] = {"name": site.slug, "say": site.phrases, "daily": daily}
    how_to_play = {c.game.slug: c.how_to_play.versions for c in cards if c.how_to_play.versions}
    pictures = {path: file for card in cards for path, file in card.how_to_play.pictures.items()}
    data["howToPlay"] = how_to_play
    script += context.scripts.how_to_play if how_to_play else ""
    data |= offline_phrases(site, {game.slug: game.language for game in games})
    if context.edition.has_offline_cache:
        runtime = context.runtime
        data |= {
            "urls": runtime.urls,
            "unpacker": context.scripts.xz,
            "lock": runtime.lock,
            "config": context.config,
            "pageHashes": {slug: one.page_hash for slug, one in hand_overs.items()},
            "runtime": {
                "sizes": {path: len(file) for path, file in runtime.files.items()},
                "digests": digests_of(runtime.files),
            },
            "gameSizes": {card.game.slug: card.size for card in cards},
            "precached": _within_budget(context, cards),
            "archives": list(kit),
        }

    def render(to_cache: Files) -> Rendered:
        return render_page(
            context,
            "index.html",
            covers.files | pictures | kit | to_cache,
            root="./",
            style=style,
            script=script,
            policy=strict_policy(script, style.css).allowing(
                one.policy for one in hand_overs.values()
            ),
            data=data,
            values={
                "games": games,
                "covers": covers.path,
                "how_to_play": list(how_to_play),
                "about_code": _about_code(site, cards),
                "portable_zip": portable_zip_name(site),
                "say": site.phrases,
            },
        )

    selection = Selection(project, project.root, site.include, site.exclude)
    page, to_cache = render({}), Files()
    _check_covers(page.html, covers, games)
    beside = hub_files(project, page.html, selection)
    if context.edition.has_offline_cache:  # the worker caches only files that are named by content
        plain = beside | {"licences.txt": licences}
        to_cache = {name: file for name, file in plain.items() if _is_worth_caching(name, file)}
        page = render(HashedFolder("copies", to_cache).files)
    files = beside | page.files | {"index.html": page.html.encode(errors="replace")}
    return Hub(files, sorted(to_cache), font_css, selection.left_out)


def _about_code(site: Site, cards: list[Card]) -> str:
    editable = sum(card.has_editor for card in cards)
    return (
        site.phrases["all_editable" if editable == len(cards) else "some_editable"]
        if editable
        else ""
    )


def _shared_kit(games: list[HandOver]) -> Files:
    """The part of Quadrille that all of them use, which the hub imports early."""
    shared = {
        path: code
        for path, code in (games[0].modules.items() if games else ())
        if path.startswith("quadrille/") and all(path in game.modules for game in games)
    }
    if f"{SESSION}c" not in shared:
        return {}
    return HashedFolder("kit", {"kit.bin": deflated_zip(shared)}).files


def _within_budget(context: RenderContext, cards: list[Card]) -> list[str]:
    """In the hub's order, each game that still fits."""
    budget = PRECACHE_BUDGET - total_size(context.runtime.files)
    if any(card.game.spare_library for card in cards):
        budget -= total_size(context.runtime.spare_library.files)
    slugs = []
    for card in cards:
        if card.size <= budget:
            budget -= card.size
            slugs.append(card.game.slug)
    return slugs


def _shows_devanagari(project: Project, site: Site, cards: list[Card]) -> bool:
    games = [card.game for card in cards]
    rules = (version["html"] for card in cards for version in card.how_to_play.versions)
    own = [site.name, site.description, read_text(project.source("index.html"))]
    theirs = (game.title + game.byline + game.blurb + game.phrases["language"] for game in games)
    return has_devanagari(*own, *site.phrases.values(), *theirs, *rules)


def _is_worth_caching(name: str, file: Content) -> bool:
    """A host may refuse a file that has no extension, such as CNAME."""
    return len(file) <= LARGEST_CACHED and "." in name[1:]


def _cover_name(card: Card) -> str:
    return card.game.slug + (card.cover.suffix.lower() if card.cover else ".svg")


def _check_covers(hub: str, covers: HashedFolder, games: list[Manifest]) -> None:
    """An author's hub that takes every cover for an SVG would show broken pictures."""
    for game in games:
        if (as_svg := f"{covers.path}{game.slug}.svg") in hub and as_svg not in covers.files:
            raise BuildError(
                f"index.html links to {game.slug}.svg, but that cover is {game.cover}. In place of "
                "{{ game.slug }}.svg, write {{ game.cover }}"
            )


def _cover(context: RenderContext, card: Card) -> Content:
    if card.cover is not None:
        return OnDisk(card.cover)
    game = card.game
    return context.templates.render(
        "cover.svg", hue=hue_of(game.slug), initial=game.title[:1]
    ).encode()
