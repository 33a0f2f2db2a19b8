"""The id that a game outside a site files its players' saves under."""

import hashlib
import re
import secrets
from pathlib import Path

from quadrille.site.common.errors import BuildError
from quadrille.site.common.text import read_text

ID = re.compile(r"[\w-]{8,64}", re.ASCII)


def new_id() -> str:
    return secrets.token_hex(8)


def id_file(game: Path) -> Path:
    """It lies with the game, so that it moves with it. A main.py shares its folder's."""
    if game.is_dir():
        return game / "main.quadrille-id"
    return game.with_suffix(".quadrille-id")


def read_id(game: Path) -> str:
    """Until it is first published it has no file, and `serve` tells it apart by where it lies."""
    file = id_file(game)
    if not file.exists():
        return hashlib.sha256(bytes(file)).hexdigest()[:16]
    found = read_text(file).strip()
    if not ID.fullmatch(found):
        raise BuildError(f"{file.name} must hold 8 to 64 of A-Z, a-z, 0-9, _ and -, and no more.")
    return found
