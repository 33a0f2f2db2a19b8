"""What the site knows of a game: its game.toml."""

import codecs
import keyword
import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from quadrille.site.common.errors import BuildError
from quadrille.site.common.paths import name_of, slug_of
from quadrille.site.common.text import ascii_name
from quadrille.site.config.project import Project
from quadrille.site.config.tables import check_language, check_table, phrases_in, read_toml

KEYS = {
    "title": str,
    "language": str,
    "blurb": str,
    "order": int,
    "description": str,
    "include": list,
    "exclude": list,
    "preload": list,
    "spare_library": bool,
    "encoding": str,
    "phrases": dict,
}
DEFAULT_ORDER = 1_000


@dataclass(frozen=True)
class Manifest:
    slug: str
    folder: Path
    title: str
    language: str
    blurb: str
    description: str
    order: int
    include: list[str]
    exclude: list[str]
    preload: list[str] | None
    spare_library: bool
    encoding: str  # that a plain program's `open` assumes, if not UTF-8
    phrases: dict[str, str]
    errors: tuple[str, ...] = ()  # if any, the rest holds the defaults

    @property
    def sort_key(self) -> tuple[int, str]:
        """On the hub."""
        return self.order, self.slug


def check_slug(slug: str) -> None:
    if not re.fullmatch(r"[a-z][a-z0-9_]{0,39}", slug) or keyword.iskeyword(slug):
        near = ascii_name(slug).lower().replace("-", "_")
        hint = f' Try "{near}".' if near != slug and near[:1].isalpha() else ""
        raise BuildError(
            f'"{slug}" cannot name a game. The name is imported by Python and appears in links, '
            "so use up to 40 of a-z, 0-9 and _, start with a letter, and avoid Python's keywords."
            + hint
        )


def read_manifest(project: Project, folder: Path, defaults: Mapping[str, str] = {}) -> Manifest:
    """`folder` may also be a program that is one file."""
    file = (folder.parent if folder.is_file() else folder) / "game.toml"
    label = project.label(file)
    defaults = {"language": project.site.language, **defaults}
    try:
        values = read_toml(file, label) if file.exists() else {}
        check_table(label, values, KEYS)
        check_language(label, values)
        _check_encoding(label, values.get("encoding", "utf-8"))
        check_table(label, values.get("phrases", {}), dict.fromkeys(site_phrases("en"), str))
    except BuildError as error:
        return replace(_manifest(folder, defaults), errors=(str(error),))
    return _manifest(folder, {**defaults, **values})


def _check_encoding(label: str, name: str) -> None:
    try:
        "".encode(name)
    except LookupError:
        raise BuildError(
            f'{label}: "{name}" is no encoding. Windows mostly uses "cp1252".'
        ) from None


def default_manifest(folder: Path) -> Manifest:
    return _manifest(folder, {})


def _manifest(folder: Path, values: Mapping[str, Any]) -> Manifest:
    title = values.get("title", re.sub("[_-]", " ", name_of(folder)).title()).strip()
    language, blurb = values.get("language", "en").strip(), values.get("blurb", "").strip()
    return Manifest(
        slug=slug_of(folder),
        folder=folder.parent if folder.is_file() else folder,
        title=title,
        language=language,
        blurb=blurb,
        description=values.get("description", blurb or title).strip(),
        order=values.get("order", DEFAULT_ORDER),
        include=values.get("include", []),
        exclude=values.get("exclude", []),
        preload=values.get("preload"),
        spare_library=values.get("spare_library", True),
        encoding=codecs.lookup(values["encoding"]).name if "encoding" in values else "",
        phrases=site_phrases(language) | values.get("phrases", {}),
    )


def site_phrases(language: str) -> dict[str, str]:
    return phrases_in("phrases.toml", language)
