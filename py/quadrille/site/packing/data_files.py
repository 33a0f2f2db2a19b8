"""The files that a game's Python may open. in_pyodide/_quadrille_files.py lays them out."""

import json
from pathlib import Path, PurePosixPath

from quadrille.site.inputs.text import read_text
from quadrille.site.packing.bytecode import IN_PYODIDE
from quadrille.site.packing.game_modules import GameCode
from quadrille.site.packing.media import PICTURES, SOUNDS
from quadrille.site.pages.assets import Files

# The page fetches these itself, so Python gets one only if it opens it.
MEDIA = (*PICTURES, *SOUNDS, ".mp4", ".webm", ".woff", ".woff2", ".ttf", ".otf")
READERS = ("pathlib", "os", "io", "glob", "shutil", "importlib", "pkgutil", "wave")
LARGEST_PACKED = 1_000_000
MODULE = "_quadrille_files.py"


def add_data_files(
    code: GameCode, slug: str, assets: Files, shared: dict[str, Path], *, can_fetch: bool
) -> Files:
    """What to pack beside the code. The module that unpacks it is added to `code`."""
    own = {
        name: data
        for name, data in assets.items()
        if PurePosixPath(name).suffix.lower() not in MEDIA
        and (len(data) <= LARGEST_PACKED or not can_fetch)
    }
    packed = {f"data/games/{slug}/{name}": data for name, data in own.items()}
    packed |= {f"data/{n}": path.read_bytes() for n, path in shared.items() if path.suffix != ".py"}
    remote = sorted(assets.keys() - own.keys())
    opens = any("open" in found.names for found in code.authored.values())
    if not (packed or (remote and (opens or any(map(code.imports, READERS))))):
        return {}
    code.sources[MODULE] = read_text(IN_PYODIDE / MODULE)
    return packed | {
        "data.json": json.dumps({"folder": f"games/{slug}", "remote": remote}).encode()
    }
