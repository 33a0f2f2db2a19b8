"""Finding the games and checking each one's game.toml."""

import difflib
import keyword
import re
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from quadrille.site.errors import BuildError
from quadrille.site.inputs.text import read_toml
from quadrille.site.project import Project

REQUIRED_KEYS = {"title": str, "language": str, "blurb": str, "order": int}
OPTIONAL_KEYS = {"description": str, "phrases": dict}
REQUIRED_FILES = ("game.toml", "index.html", "style.css", "cover.svg", "main.py")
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


def find_games(project: Project) -> list[Manifest]:
    games = [read_manifest(project, folder) for folder in project.game_folders().values()]
    return sorted(games, key=lambda game: (game.order, game.slug))


def check_slug(slug: str) -> None:
    if not re.fullmatch(r"[a-z][a-z0-9_]{0,39}", slug) or keyword.iskeyword(slug):
        raise BuildError(
            f'"{slug}" cannot name a game. The name is imported by Python and appears in links, '
            "so use up to 40 of a-z, 0-9 and _, start with a letter, and avoid Python's keywords."
        )


def read_manifest(project: Project, folder: Path) -> Manifest:
    check_slug(folder.name)
    for name in REQUIRED_FILES:
        if not (folder / name).is_file():
            raise BuildError(f"{project.label(folder / name)} is missing. Every game needs one.")
    label = project.label(folder / "game.toml")
    values = read_toml(folder / "game.toml", label)
    _check_table(label, values, REQUIRED_KEYS | OPTIONAL_KEYS)
    for key in REQUIRED_KEYS:
        if key not in values:
            raise BuildError(f'{label}: the key "{key}" is missing.')
    language = values["language"].strip()
    if not re.fullmatch(r"[A-Za-z]{2,3}(-[A-Za-z0-9]{2,8})*", language):
        raise BuildError(f'{label}: "language" must be a tag such as "en" or "pt-BR".')
    phrases = site_phrases(language)
    _check_table(label, values.get("phrases", {}), dict.fromkeys(phrases, str))
    return Manifest(
        slug=folder.name,
        folder=folder,
        title=values["title"].strip(),
        language=language,
        blurb=values["blurb"].strip(),
        description=values.get("description", values["blurb"]).strip(),
        order=values["order"],
        phrases=phrases | values.get("phrases", {}),
    )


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
