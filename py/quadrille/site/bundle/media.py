"""Which pictures, sounds and films are loaded before a game starts, and which only if used."""

from collections.abc import Iterator

from pathspec import GitIgnoreSpec

from quadrille.site.bundle.game_code import GameCode
from quadrille.site.common.files import Content, Files
from quadrille.site.config.game_toml import Manifest
from quadrille.site.config.tables import suggestion

PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".avif", ".svg", ".ico", ".bmp")
SOUNDS = (".mp3", ".ogg", ".wav", ".m4a", ".opus", ".flac", ".aac")
FILMS = (".mp4", ".webm", ".mov", ".m4v", ".mkv", ".ogv", ".avi")
FONTS = (".woff", ".woff2", ".ttf", ".otf")
LARGEST_KEPT = 5_000_000  # beyond this, a file is not worth every visitor's line and storage
SILENT = "a program has no way to play it"  # why its sounds and films are left out
MODULE = "quadrille/browser/media.py"
LARGEST_UNASKED = 1_000_000  # music would hold up the start, and fill memory once decoded


def to_preload(game: Manifest, code: GameCode, assets: Files) -> list[str]:
    media = [name for name in assets if name.lower().endswith(PICTURES + SOUNDS)]
    if game.preload is not None:
        return list(filter(GitIgnoreSpec.from_lines(game.preload).match_file, media))
    if MODULE in code.sources:
        return [name for name in media if len(assets[name]) <= LARGEST_UNASKED]
    return []


def is_media(name: str) -> bool:
    return name.lower().endswith(PICTURES + SOUNDS + FILMS + FONTS)


def is_large_media(name: str, file: Content) -> bool:
    return is_media(name) and len(file) > LARGEST_KEPT


def is_sound(name: str) -> bool:
    return name.lower().endswith(SOUNDS)


def unready_media(code: GameCode, assets: Files, preloaded: list[str]) -> Iterator[str]:
    """Warnings for the names that the code spells out, and that would fail in the page."""
    for path, found in code.authored.items() if MODULE in code.sources else ():
        for function, name in found.calls:
            if function not in ("picture", "Sound") or "*" in name:
                continue
            if name not in assets:
                yield f'{path}: there is no file "{name}". {suggestion(name, assets, "files")}'
            elif name not in preloaded:
                yield f'{path}: "{name}" is not preloaded. List it under `preload` in game.toml.'
