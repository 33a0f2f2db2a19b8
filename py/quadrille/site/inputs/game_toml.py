"""What the site knows of a game: its game.toml, and what its page says where that is silent."""

import html
import keyword
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from quadrille.site.errors import BuildError
from quadrille.site.inputs.markup import find_tags
from quadrille.site.inputs.tables import LANGUAGE, check_language, check_table, phrases_in
from quadrille.site.inputs.text import ascii_name, read_text, read_toml
from quadrille.site.project import Project

KEYS = {
    "title": str,
    "language": str,
    "blurb": str,
    "order": int,
    "description": str,
    "include": list,
    "exclude": list,
    "preload": list,
    "phrases": dict,
}
LAST = 1_000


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
    phrases: dict[str, str]
    is_plain: bool  # a stock PyScript page, not a template


def check_slug(slug: str) -> None:
    if not re.fullmatch(r"[a-z][a-z0-9_]{0,39}", slug) or keyword.iskeyword(slug):
        near = ascii_name(slug).lower().replace("-", "_")
        hint = f' Try "{near}".' * (near != slug and near[:1].isalpha())
        raise BuildError(
            f'"{slug}" cannot name a game. The name is imported by Python and appears in links, '
            "so use up to 40 of a-z, 0-9 and _, start with a letter, and avoid Python's keywords."
            + hint
        )


def read_manifest(project: Project, folder: Path) -> Manifest:
    page = read_text(folder / "index.html", project.label(folder / "index.html"))
    is_plain = not re.search(r"\{%[-+]?\s*(extends|include)\b", page)
    if not is_plain:
        check_slug(folder.name)
    label = project.label(folder / "game.toml")
    values = read_toml(folder / "game.toml", label) if (folder / "game.toml").exists() else {}
    check_table(label, values, KEYS)
    check_language(label, values)
    check_table(label, values.get("phrases", {}), dict.fromkeys(site_phrases("en"), str))
    defaults = {"language": project.site.language} | (_said_by(page) if is_plain else {})
    return manifest_from(folder, defaults | values, is_plain)


def manifest_from(folder: Path, values: dict[str, Any], is_plain: bool) -> Manifest:
    title = values.get("title", re.sub("[_-]", " ", folder.name).title()).strip()
    language, blurb = values.get("language", "en").strip(), values.get("blurb", "").strip()
    return Manifest(
        slug=ascii_name(folder.name) or folder.name.encode().hex(),  # a stock folder has any name
        folder=folder,
        title=title,
        language=language,
        blurb=blurb,
        description=values.get("description", blurb or title).strip(),
        order=values.get("order", LAST),
        include=values.get("include", []),
        exclude=values.get("exclude", []),
        preload=values.get("preload"),
        phrases=site_phrases(language) | values.get("phrases", {}),
        is_plain=is_plain,
    )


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
    return phrases_in("phrases.toml", language)
