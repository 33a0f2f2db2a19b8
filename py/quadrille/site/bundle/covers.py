"""A game's picture for the hub."""

import base64
from pathlib import Path

from quadrille.site.config.game_toml import Manifest
from quadrille.site.config.project import Project
from quadrille.site.config.selection import Selection

TYPES = {".svg": "svg+xml", ".png": "png", ".jpg": "jpeg", ".jpeg": "jpeg", ".webp": "webp"}
WRAPPER = (
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 400 300"><image width="400" height="300" '
    'preserveAspectRatio="xMidYMid slice" href="data:image/{};base64,{}"/></svg>'
)


def cover_path(manifest: Manifest, suffix: str) -> Path:
    """That of snake.py is snake.cover.png, since snake.png may be one of the game's pictures."""
    if manifest.path.is_file():
        return manifest.path.with_suffix(f".cover{suffix}")
    return manifest.path / f"cover{suffix}"


def find_cover(project: Project, manifest: Manifest) -> Path | None:
    selection = Selection(project, manifest.folder, manifest.include, manifest.exclude)
    files = {file.name.lower(): file for file in sorted(manifest.folder.iterdir())}
    for suffix in TYPES:
        file = files.get(cover_path(manifest, suffix).name.lower())
        if file and file.is_file() and selection.allows(file.name):
            return file
    return None


def as_svg(cover: Path) -> bytes:
    """Hubs, an author's own among them, link every cover as <slug>.svg."""
    kind, data = TYPES[cover.suffix.lower()], cover.read_bytes()
    if kind == "svg+xml":
        return data
    return WRAPPER.format(kind, base64.b64encode(data).decode()).encode()
