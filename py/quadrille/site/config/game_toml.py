"""What the site knows of a game: its game.toml."""

import codecs
import keyword
import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from string import capwords
from typing import Any

from quadrille.site.common.errors import BuildError
from quadrille.site.common.text import ascii_name
from quadrille.site.config.discovery import FoundGame
from quadrille.site.config.project import Project
from quadrille.site.config.site_toml import FILE
from quadrille.site.config.tables import check_language, check_table, phrases_in, read_toml

KEYS = {
    "title": str,
    "author": str,
    "language": str,
    "blurb": str,
    "order": int,
    "daily": int,
    "description": str,
    "include": list,
    "exclude": list,
    "preload": list,
    "spare_library": bool,
    "show_code": bool,
    "encoding": str,
    "phrases": dict,
}
DEFAULT_ORDER = 1_000


@dataclass(frozen=True)
class Manifest:
    slug: str
    path: Path  # its folder, or its one file
    folder: Path
    title: str
    author: str
    language: str
    blurb: str
    description: str
    order: int
    daily: int | None  # the level of its board of the day
    include: list[str]
    exclude: list[str]
    preload: list[str] | None
    spare_library: bool
    show_code: bool
    encoding: str  # that a plain program's `open` assumes, if not UTF-8
    phrases: dict[str, str]
    errors: tuple[str, ...] = ()  # if any, the rest holds the defaults

    @property
    def sort_key(self) -> tuple[int, str]:
        """On the hub."""
        return self.order, self.slug

    @property
    def byline(self) -> str:
        return self.author and self.phrases["by"].replace("{author}", self.author)


def check_slug(slug: str) -> None:
    if not re.fullmatch(r"[a-z][a-z0-9_]{0,39}", slug) or keyword.iskeyword(slug):
        near = ascii_name(slug).lower().replace("-", "_")
        hint = f' Try "{near}".' if near != slug and near[:1].isalpha() else ""
        raise BuildError(
            f'"{slug}" cannot name a game. The name is imported by Python and appears in links, '
            "so use up to 40 of a-z, 0-9 and _, start with a letter, and avoid Python's keywords."
            + hint
        )


def read_manifest(project: Project, game: FoundGame, defaults: Mapping[str, str] = {}) -> Manifest:
    """Its table in quadrille.toml overrules its game.toml. Loose files in games/ share none."""
    file = game.folder / "game.toml"
    label, has_file = project.label(file), file.exists() and not project.is_shared(game.folder)
    table = {key: value for key, value in game.settings.items() if key != "slug"}
    defaults = {"language": project.site.language, **defaults}
    try:
        values = _checked(label, read_toml(file, label)) if has_file else {}
        values |= _checked(f'{FILE}, [games."{game.name}"]', table)
    except BuildError as error:
        return replace(_manifest(game, defaults), errors=(str(error),))
    return _manifest(game, {**defaults, **values})


def _check_encoding(label: str, name: str) -> None:
    try:
        "".encode(name)
    except LookupError:
        raise BuildError(
            f'{label}: "{name}" is no encoding. Windows mostly uses "cp1252".'
        ) from None


def _checked(label: str, values: dict[str, Any]) -> dict[str, Any]:
    check_table(label, values, KEYS)
    check_language(label, values)
    if values.get("daily", 1) < 1:
        raise BuildError(f'{label}: "daily" is a level, so it must be 1 or more.')
    _check_encoding(label, values.get("encoding", "utf-8"))
    check_table(label, values.get("phrases", {}), dict.fromkeys(site_phrases("en"), str))
    return values


def default_manifest(game: FoundGame) -> Manifest:
    return _manifest(game, {})


def _manifest(game: FoundGame, values: Mapping[str, Any]) -> Manifest:
    title = values.get("title", capwords(re.sub("[_-]", " ", game.public_name))).strip()
    language, blurb = values.get("language", "en").strip(), values.get("blurb", "").strip()
    return Manifest(
        slug=game.slug,
        path=game.path,
        folder=game.folder,
        title=title,
        author=values.get("author", "").strip(),
        language=language,
        blurb=blurb,
        description=values.get("description", blurb or title).strip(),
        order=values.get("order", DEFAULT_ORDER),
        daily=values.get("daily"),
        include=values.get("include", []),
        exclude=values.get("exclude", []),
        preload=values.get("preload"),
        spare_library=values.get("spare_library", True),
        encoding=codecs.lookup(values["encoding"]).name if "encoding" in values else "",
        show_code=values.get("show_code", True),
        phrases=site_phrases(language) | values.get("phrases", {}),
    )


def site_phrases(language: str) -> dict[str, str]:
    return phrases_in("phrases.toml", language)
