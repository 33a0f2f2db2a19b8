"""Which games a project has: where each one lies, and the address that it gets."""

import hashlib
import re
import sys
import unicodedata
from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from quadrille.site.common.errors import BuildError
from quadrille.site.common.paths import BUNDLED, files_under, is_python, name_of, slug_of
from quadrille.site.common.text import ascii_name
from quadrille.site.config.project import Project
from quadrille.site.config.site_toml import BUNDLED_GAMES, FILE
from quadrille.site.config.tables import suggestion

LEFT_BY_SYSTEMS = ("__macosx", "__pycache__", "thumbs.db", "desktop.ini")
# Not by parsing: a game with a syntax error must not turn its modules into games.
IMPORT = re.compile(r"(?m)(?:^|[;:])[ \t]*(?:from +(\w+)[\w.]* +import\b|import +([\w., ]+))")
SLUG = re.compile(r"[a-z0-9][a-z0-9_-]{0,39}")


class FoundGame(NamedTuple):
    name: str  # of its file or folder in games/
    path: Path  # its one file, or the folder that holds its files
    slug: str
    settings: Mapping[str, Any] = {}  # its table in quadrille.toml

    @property
    def folder(self) -> Path:
        return self.path.parent if self.path.is_file() else self.path

    @property
    def public_name(self) -> str:
        """A `slug` keeps the name of its file or folder, which may be a child's, off the site."""
        if "slug" in self.settings:
            return self.slug
        return self.name.removesuffix(self.path.suffix) if self.path.is_file() else self.name

    def is_called(self, name: str) -> bool:
        names = (self.name, Path(self.name).stem if self.path.is_file() else self.name)
        return _composed(name) in map(_composed, names)


def games_to_build(project: Project) -> list[FoundGame]:
    games = find_games(project)
    if project.only is None:
        return [game for game in games if game.slug not in project.skipped]
    return [game for game in games if game.slug == project.only]


def find_games(project: Project) -> list[FoundGame]:
    if loose := project.loose:
        return [FoundGame(name_of(loose), _innermost(loose), slug_of(loose))]
    site = project.site
    paths = {slug: BUNDLED / "games" / slug for slug in site.bundled}
    paths |= {path.name: path for path in _games_among(own_entries(project))}
    games = [FoundGame(name, _innermost(path), _plain_slug(path)) for name, path in paths.items()]
    return _with_distinct_slugs(_with_settings(games, site.games))


def own_entries(project: Project) -> list[Path]:
    """What lies in games/, apart from our four in a clone."""
    folder = project.root / "games"
    entries = _visible(folder) if folder.is_dir() else []
    return [path for path in entries if not (project.is_checkout and path.name in BUNDLED_GAMES)]


def _games_among(entries: list[Path]) -> list[Path]:
    entries = [path for path in entries if not path.name.startswith("_")]
    scripts = [
        path
        for path in entries
        if is_python(path) and not path.name.startswith(("test_", "conftest."))
    ]
    imported = {name for script in scripts for name in _neighbours_imported_by(script)}
    files = [path for path in scripts if path.stem not in imported]
    folders = [path for path in entries if path.is_dir() and _is_game_folder(path, imported)]
    return sorted(files + folders)


def _neighbours_imported_by(script: Path) -> set[str]:
    names = set[str]()
    for module, modules in IMPORT.findall(script.read_text("utf-8-sig", errors="replace")):
        names.update(re.findall(r"(?:^|,) *(\w+)", module or modules))
    return names - {script.stem, *sys.stdlib_module_names}


def _is_game_folder(folder: Path, imported: set[str]) -> bool:
    """Any other holds the data or the modules of a loose file, or nothing of use."""
    if any((folder / name).exists() for name in ("index.html", "main.py")):
        return True
    return folder.name not in imported and any(
        is_python(file) or file.name in ("index.html", "game.toml") for file in files_under(folder)
    )


def _innermost(path: Path) -> Path:
    """An unpacked zip is often a folder that holds only another."""
    inside = _visible(path) if path.is_dir() else []
    if len(inside) == 1 and inside[0].is_dir() and not inside[0].is_symlink():
        return _innermost(inside[0])
    return path


def _visible(folder: Path) -> list[Path]:
    return [
        path
        for path in sorted(folder.iterdir())
        if not path.name.startswith(".")
        and path.name.lower() not in LEFT_BY_SYSTEMS
        and path.suffix != ".quadrille-id"
    ]


def _with_settings(games: list[FoundGame], tables: Mapping[str, Any]) -> list[FoundGame]:
    """A table that fits no game stops the build, as its `slug` may be meant to hide a name."""
    by_name = {game.name: game for game in games}
    for name, table in tables.items():
        game = by_name.get(name) or next((g for g in by_name.values() if g.is_called(name)), None)
        place = f'{FILE}: [games."{name}"]'
        if not game:
            hint = suggestion(name, by_name, "games") if games else "The site has none yet."
            raise BuildError(f"{place} names no game in games/. {hint}")
        if not isinstance(table, dict):
            raise BuildError(f"{place} must be a table.")
        if game.settings:
            raise BuildError(f"{place} is a second table for games/{game.name}.")
        slug = table.get("slug", game.slug)
        if "slug" in table and not (isinstance(slug, str) and SLUG.fullmatch(slug)):
            raise BuildError(f'{place}: "slug" must be up to 40 of a-z, 0-9, _ and -, in "quotes".')
        by_name[game.name] = game._replace(slug=slug, settings=table)
    return list(by_name.values())


def _plain_slug(path: Path) -> str:
    if path.is_dir():
        return slug_of(path)
    letters = filter(str.isalpha, unicodedata.normalize("NFKD", path.stem))
    slug = ascii_name(path.stem)
    return slug if slug and all(map(str.isascii, letters)) else _with_hash(slug, path.name)


def _with_distinct_slugs(games: list[FoundGame]) -> list[FoundGame]:
    """Of games that want one address, a chosen slug gets it, then a folder, then an exact name."""

    def rank(game: FoundGame) -> tuple[bool, bool, bool]:
        return "slug" not in game.settings, game.path.is_file(), game.public_name != game.slug

    by_lower_case = defaultdict[str, list[FoundGame]](list)
    for game in games:
        by_lower_case[game.slug.lower()].append(game)
    distinct = []
    for game in games:
        alike = by_lower_case[game.slug.lower()]
        rivals = [one for one in alike if one is not game and _share_an_address(one, game)]
        rival = min(rivals, key=rank, default=None)
        if rival is None or rank(game) < rank(rival):
            distinct.append(game)
        elif "slug" in game.settings or "slug" in rival.settings:
            names = f"games/{rival.name} and games/{game.name}"
            raise BuildError(f'{FILE}: {names} would share the address "{game.slug}".')
        else:
            distinct.append(game._replace(slug=_with_hash(game.slug, game.name)))
    return distinct


def _share_an_address(one: FoundGame, other: FoundGame) -> bool:
    """A disk that ignores case can hold Snake.py and snake/, but not two such folders."""
    if one.path.is_dir() and other.path.is_dir():
        return one.slug == other.slug
    return one.slug.lower() == other.slug.lower()


def _with_hash(slug: str, name: str) -> str:
    return f"{slug}-{hashlib.sha256(_composed(name).encode()).hexdigest()[:6]}".lstrip("-")


def _composed(name: str) -> str:
    """A Mac may spell é as two characters."""
    return unicodedata.normalize("NFC", name)
