"""The pictures and sounds that are loaded before a game starts."""

from pathspec import GitIgnoreSpec

from quadrille.site.inputs.game_toml import Manifest
from quadrille.site.packing.game_modules import GameCode
from quadrille.site.pages.assets import Files

PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".avif", ".svg", ".ico", ".bmp")
SOUNDS = (".mp3", ".ogg", ".wav", ".m4a", ".opus", ".flac", ".aac")
LARGEST_UNASKED = 1_000_000  # music would hold up the start, and fill memory once decoded


def to_preload(game: Manifest, code: GameCode, assets: Files) -> list[str]:
    media = [name for name in assets if name.lower().endswith(PICTURES + SOUNDS)]
    if game.preload is not None:
        return list(filter(GitIgnoreSpec.from_lines(game.preload).match_file, media))
    if "quadrille/browser/media.py" in code.sources:
        return [name for name in media if len(assets[name]) <= LARGEST_UNASKED]
    return []


def is_sound(name: str) -> bool:
    return name.lower().endswith(SOUNDS)
