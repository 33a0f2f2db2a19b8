"""Which files are pictures, sounds, films and fonts."""

from quadrille.site.common.files import Content

PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".avif", ".svg", ".ico", ".bmp")
SOUNDS = (".mp3", ".ogg", ".wav", ".m4a", ".opus", ".flac", ".aac")
FILMS = (".mp4", ".webm", ".mov", ".m4v", ".mkv", ".ogv", ".avi")
FONTS = (".woff", ".woff2", ".ttf", ".otf")
LARGEST_CACHED = 5_000_000  # beyond this, a file is not worth every visitor's data and storage
UNPLAYABLE = "a program has no way to play it"  # why its films are left out


def is_media(name: str) -> bool:
    return name.lower().endswith(PICTURES + SOUNDS + FILMS + FONTS)


def is_large_media(name: str, file: Content) -> bool:
    return is_media(name) and len(file) > LARGEST_CACHED


def is_sound(name: str) -> bool:
    return name.lower().endswith(SOUNDS)
