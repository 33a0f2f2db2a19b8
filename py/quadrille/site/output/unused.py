"""What lies in games/ and is part of no game, so that nothing is ignored without a word."""

from collections.abc import Iterator
from pathlib import Path

from quadrille.site.common.paths import files_under, hidden_ending_hint, is_hidden_or_temporary
from quadrille.site.config.discovery import find_games, own_entries
from quadrille.site.config.project import Project
from quadrille.site.config.selection import CLUTTER


def unused_files(project: Project, used: set[Path]) -> dict[str, str]:
    """The reason, by path as the author would type it. `used` holds their folders too."""
    games = {game.name for game in find_games(project)}
    entries = [path for path in own_entries(project) if path.name not in {*games, "__init__.py"}]
    return {
        project.label(path) + ("/" if path.is_dir() else ""): _reason(path)
        for entry in entries
        for path in _unused(entry, used)
    }


def _unused(path: Path, used: set[Path]) -> Iterator[Path]:
    if is_hidden_or_temporary(Path(path.name)) or CLUTTER.match_file(path.name.lower()):
        return
    if path.resolve() not in used:
        if not path.is_dir() or files_under(path):
            yield path
    elif path.is_dir() and not path.is_symlink():
        for child in sorted(path.iterdir()):
            yield from _unused(child, used)


def _reason(path: Path) -> str:
    for file in files_under(path) if path.is_dir() else [path]:
        if hint := hidden_ending_hint(file):
            return hint
    if path.suffix.lower() == ".zip":
        return "unpack it if it is a game"
    if path.name.startswith("_"):
        return "its name begins with _"
    return "no published game uses it"
