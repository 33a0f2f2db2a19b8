"""The files that a game's Python may open. in_pyodide/_quadrille_files.py lays them out."""

import json
from pathlib import Path

from quadrille.site.bundle.game_code import GameCode
from quadrille.site.bundle.game_modules import KEEPING_FILES
from quadrille.site.bundle.media import is_media
from quadrille.site.common.files import Files, OnDisk
from quadrille.site.common.text import read_text
from quadrille.site.config.editions import Edition
from quadrille.site.config.game import Game
from quadrille.site.config.site_toml import Site
from quadrille.site.runtime.bytecode import IN_PYODIDE

READERS = ("pathlib", "os", "io", "glob", "shutil", "importlib", "pkgutil", "wave")
LARGEST_PACKED = 1_000_000
TROUBLES = ("files_too_large", "unreadable_save", "newer_save", "cannot_save", "saved_elsewhere")
MODULE = "_quadrille_files.py"


def data_files(
    site: Site, edition: Edition, game: Game, code: GameCode, assets: Files, shared: dict[str, Path]
) -> tuple[dict[str, str], Files]:
    """The source of the module that lays them out, and what to pack beside the code.

    The page fetches media itself, so Python gets such a file only if it opens it.
    """
    folder = f"games/{game.manifest.slug}"
    own = game.laid_out | {
        name: data
        for name, data in assets.items()
        if not is_media(name) and (len(data) <= LARGEST_PACKED or not edition.is_hosted)
    }
    packed = {f"data/{folder}/{name}": data for name, data in own.items()}
    packed |= {
        f"data/{name}": OnDisk(path) for name, path in shared.items() if path.suffix != ".py"
    }
    packed |= {f"data/{name}": OnDisk(path) for name, path in code.listable.items()}
    remote = sorted(assets.keys() - own.keys())
    plan: dict[str, object] = {"folder": folder, "remote": remote}
    if KEEPING_FILES.replace(".", "/") + ".py" in code.sources:
        plan["saves"] = f"@{site.id}/{folder}/" if edition.saves_by_id else ""
        plan["phrases"] = {name: game.manifest.phrases[name] for name in TROUBLES}
    elif not (packed or (remote and (code.uses("open") or any(map(code.imports, READERS))))):
        return {}, {}
    return {MODULE: read_text(IN_PYODIDE / MODULE)}, packed | {
        "data.json": json.dumps(plan).encode()
    }
