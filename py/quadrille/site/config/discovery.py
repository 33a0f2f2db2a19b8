"""Which of the files and folders in a site's games/ are games."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from quadrille.site.common.errors import BuildError
from quadrille.site.common.paths import BUNDLED, has_any, is_python
from quadrille.site.config.addresses import LONGEST_SLUG, with_address_errors
from quadrille.site.config.found_game import FoundGame, Place, slug_in_site
from quadrille.site.config.game_folders import PAGE, SETTINGS, game_files, start_folder
from quadrille.site.config.helper_modules import imported_by, is_helper
from quadrille.site.config.project import Project
from quadrille.site.config.site_toml import BUNDLED_GAMES, FILE
from quadrille.site.config.tables import suggestion, toml_value
from quadrille.site.config.unwanted import entries_of, is_test, why_unwanted

SLUG = re.compile(rf"\w[\w-]{{0,{LONGEST_SLUG - 1}}}", re.ASCII)


def find_games(project: Project) -> list[FoundGame]:
    site, entries = project.site, own_entries(project)
    own = [_found(path) for path in entries if _may_be_a_game(path)]
    forks = {game.name for game in own if _is_fork_of_ours(game.outer)}
    ours = [_found(BUNDLED / "games" / slug) for slug in site.bundled if slug not in forks]

    no_games = _no_games_among([game.outer for game in own])
    candidates = _with_tables(ours + own, no_games, site.games)
    games = [game for game in candidates if _is_game(game, no_games)]
    return with_address_errors(project, games)


def own_entries(project: Project) -> list[Path]:
    """What lies in games/, apart from clutter, and from our four in a clone."""
    folder = project.root / "games"
    entries = entries_of(folder) if folder.is_dir() else []
    skipped = {"__init__.py", *(BUNDLED_GAMES if project.is_checkout else ())}
    return [path for path in entries if path.name not in skipped]


def _may_be_a_game(path: Path) -> bool:
    if path.name.startswith("."):
        return False
    if not path.is_dir():
        return is_python(path) and not why_unwanted(path)
    try:
        return has_any(path, PAGE, "main.py") or (not why_unwanted(path) and any(game_files(path)))
    except OSError:
        return True  # as a game, it gets its error reported


def _no_games_among(paths: list[Path]) -> set[Path]:
    """Drafts, tests and modules, which are games only if they have a table."""
    by_name = {path for path in paths if path.name.startswith("_") or is_test(path.name)}
    rest = [path for path in paths if path not in by_name]
    imported = imported_by(filter(Path.is_file, rest))
    return by_name | {path for path in rest if is_helper(path, imported)}


def _found(path: Path) -> FoundGame:
    place = Place.FOLDER if path.is_dir() else Place.LOOSE
    game = FoundGame(path.name, path, path, place, slug_in_site(path))
    with suppress(OSError):  # reading the game meets it again
        return replace(game, path=start_folder(path))
    return game


def _is_fork_of_ours(path: Path) -> bool:
    """A fork takes the place of the original. A mere namesake is in its way."""
    return path.name in BUNDLED_GAMES and has_any(path, PAGE) and has_any(path, SETTINGS)


def _is_game(game: FoundGame, no_games: set[Path]) -> bool:
    """A table has the last word."""
    return not game.table.get("module") if game.table_name else game.outer not in no_games


def _with_tables(
    games: list[FoundGame], no_games: set[Path], tables: Mapping[str, Any]
) -> list[FoundGame]:
    by_path = {game.outer: game for game in games}
    for name, table in tables.items():
        heading = f"{FILE}: [games.{toml_value(name)}]"
        meant = _games_called(name, list(by_path.values()), no_games)
        if not meant:  # this stops the build, as the table may be there to hide a name
            names = [game.name for game in games if game.outer not in no_games]
            hint = suggestion(name, names, "games") if names else "The site has none yet."
            raise BuildError(f"{heading} names no game in games/. Mend or delete it. {hint}")
        _check_table(heading, table)
        if len(meant) > 1:
            choices = " or ".join(f"[games.{toml_value(game.full_name)}]" for game in meant)
            error = f"{heading} fits {len(meant)} games. Write it as {choices}."
            by_path |= {game.outer: game.with_error(error) for game in meant}
        elif (game := meant[0]).table_name:
            raise BuildError(f"{heading} is a second table for games/{game.name}.")
        else:
            slug = table.get("slug", game.slug)
            by_path[game.outer] = replace(game, slug=slug, table_name=name, table=table)
    return list(by_path.values())


def _games_called(name: str, games: list[FoundGame], no_games: set[Path]) -> list[FoundGame]:
    # Of two with one name, the first is one of ours, which `bundled` can take away.
    called = list({game.full_name: game for game in games if game.is_called(name)}.values())
    return [game for game in called if game.outer not in no_games] or called


def _check_table(heading: str, table: Any) -> None:
    """The keys that game.toml has too are checked with the game."""
    if not isinstance(table, dict):
        raise BuildError(f"{heading} must be a table.")
    if not (isinstance(slug := table.get("slug", "any"), str) and SLUG.fullmatch(slug)):
        raise BuildError(
            f'{heading}: "slug" must be up to {LONGEST_SLUG} of A-Z, a-z, 0-9, _ and -, '
            'in "quotes".'
        )
    if not isinstance(table.get("module", False), bool):
        raise BuildError(f'{heading}: "module" must be true or false.')
