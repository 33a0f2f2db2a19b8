"""The files that a game's Python may open. in_pyodide/_quadrille_files.py lays them out."""

import json
from pathlib import Path

from quadrille.site.common.files import Files, OnDisk
from quadrille.site.common.text import read_text
from quadrille.site.packing.bytecode import IN_PYODIDE
from quadrille.site.packing.game_modules import GameCode
from quadrille.site.packing.media import is_media

READERS = ("pathlib", "os", "io", "glob", "shutil", "importlib", "pkgutil", "wave")
LARGEST_PACKED = 1_000_000
MODULE = "_quadrille_files.py"


def data_files(
    code: GameCode, slug: str, assets: Files, shared: dict[str, Path], *, can_fetch: bool
) -> tuple[dict[str, str], Files]:
    """The source of the module that lays them out, and what to pack beside the code.

    The page fetches media itself, so Python gets such a file only if it opens it.
    """
    own = {
        name: data
        for name, data in assets.items()
        if not is_media(name) and (len(data) <= LARGEST_PACKED or not can_fetch)
    }
    packed = {f"data/games/{slug}/{name}": data for name, data in own.items()}
    packed |= {
        f"data/{name}": OnDisk(path) for name, path in shared.items() if path.suffix != ".py"
    }
    remote = sorted(assets.keys() - own.keys())
    if not (packed or (remote and (code.uses("open") or any(map(code.imports, READERS))))):
        return {}, {}
    plan = json.dumps({"folder": f"games/{slug}", "remote": remote}).encode()
    return {MODULE: read_text(IN_PYODIDE / MODULE)}, packed | {"data.json": plan}
