"""What the site knows of a game: its game.toml, and what its page says where that is silent."""

import difflib
import html
import keyword
import re
import unicodedata
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from quadrille.site.errors import BuildError
from quadrille.site.inputs.markup import find_tags
from quadrille.site.inputs.text import read_text, read_toml
from quadrille.site.project import Project

KEYS = {
    "title": str,
    "language": str,
    "blurb": str,
    "order": int,
    "description": str,
    "phrases": dict,
}
LANGUAGE = re.compile(r"[A-Za-z]{2,3}(-[A-Za-z0-9]{2,8})*")
LAST = 1_000
KINDS = {str: 'text in "quotes"', int: "a whole number", dict: "a table"}


@dataclass(frozen=True)
class Manifest:
    slug: str
    folder: Path
    title: str
    language: str
    blurb: str
    description: str
    order: int
    phrases: dict[str, str]
    is_plain: bool  # a stock PyScript page, not a template


def check_slug(slug: str) -> None:
    if not re.fullmatch(r"[a-z][a-z0-9_]{0,39}", slug) or keyword.iskeyword(slug):
        raise BuildError(
            f'"{slug}" cannot name a game. The name is imported by Python and appears in links, '
            "so use up to 40 of a-z, 0-9 and _, start with a letter, and avoid Python's keywords."
        )


def read_manifest(project: Project, folder: Path) -> Manifest:
    page = read_text(folder / "index.html", project.label(folder / "index.html"))
    is_plain = not re.search(r"\{%[-+]?\s*(extends|include)\b", page)
    if not is_plain:
        check_slug(folder.name)
    label = project.label(folder / "game.toml")
    values = read_toml(folder / "game.toml", label) if (folder / "game.toml").exists() else {}
    _check_table(label, values, KEYS)
    if not LANGUAGE.fullmatch(values.get("language", "en").strip()):
        raise BuildError(f'{label}: "language" must be a tag such as "en" or "pt-BR".')
    _check_table(label, values.get("phrases", {}), dict.fromkeys(site_phrases("en"), str))
    return manifest_from(folder, (_said_by(page) if is_plain else {}) | values, is_plain)


def manifest_from(folder: Path, values: dict[str, Any], is_plain: bool) -> Manifest:
    title = values.get("title", re.sub("[_-]", " ", folder.name).title()).strip()
    language, blurb = values.get("language", "en").strip(), values.get("blurb", "").strip()
    return Manifest(
        slug=_slug_of(folder.name),
        folder=folder,
        title=title,
        language=language,
        blurb=blurb,
        description=values.get("description", blurb or title).strip(),
        order=values.get("order", LAST),
        phrases=site_phrases(language) | values.get("phrases", {}),
        is_plain=is_plain,
    )


def _slug_of(name: str) -> str:
    """A stock folder may have any name, but its address should need no escaping."""
    letters = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
    return re.sub(r"[^\w-]+", "-", letters).strip("-") or name.encode().hex()


def _said_by(page: str) -> dict[str, str]:
    said: dict[str, str] = {}
    for tag in reversed(find_tags(page)):
        if tag.name == "title":
            said["title"] = " ".join(html.unescape(tag.text).split())
        elif tag.name == "meta" and tag.attributes.get("name") == "description":
            said["blurb"] = tag.attributes.get("content", "")
        elif tag.name == "html" and LANGUAGE.fullmatch(tag.attributes.get("lang", "")):
            said["language"] = tag.attributes["lang"]
    return {key: value for key, value in said.items() if value}


def site_phrases(language: str) -> dict[str, str]:
    """The site's own words in `language`, or else in English."""
    known: dict[str, dict[str, str]] = read_toml(Path(__file__).with_name("phrases.toml"))
    return known.get(language.split("-")[0].lower()) or known["en"] | {"language": language}


def _check_table(label: str, values: dict[str, Any], kinds: dict[str, Any]) -> None:
    for key, value in values.items():
        if key not in kinds:
            raise BuildError(f'{label}: unknown key "{key}". {_suggestion(key, kinds)}')
        if type(value) is not kinds[key]:
            raise BuildError(f'{label}: "{key}" must be {KINDS[kinds[key]]}.')
        if isinstance(value, str) and not value.strip():
            raise BuildError(f'{label}: "{key}" is empty.')


def _suggestion(key: str, known: Collection[str]) -> str:
    close = difflib.get_close_matches(key.lower(), known, n=1)
    return f'Did you mean "{close[0]}"?' if close else f"The keys are: {', '.join(known)}."
