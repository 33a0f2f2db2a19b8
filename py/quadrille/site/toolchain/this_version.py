"""How another machine can install the very Quadrille that is running. It is on no index."""

import base64
import hashlib
import json
import sys
from importlib.metadata import distribution
from pathlib import Path
from urllib.parse import urlsplit
from zipfile import ZIP_DEFLATED

from quadrille.site.common.files import zipped
from quadrille.site.common.paths import BUNDLED, SITE
from quadrille.site.toolchain.virtualenv import run

NAME = "quadrille-games"
FOLDER = "vendor"
ADDED_BY_PIP = ("INSTALLER", "REQUESTED", "RECORD", "direct_url.json")


def requirement_for(root: Path) -> str:
    """For pip in `root`: the commit that this came from, or else a wheel that is put there."""
    if BUNDLED.is_relative_to(SITE):
        if pinned := _public_commit():
            return pinned
        wheel = _repack(root / FOLDER)
    else:  # running from a clone
        pip: list[str | Path] = [sys.executable, "-m", "pip", "wheel", "--no-deps", BUNDLED]
        wheels = (root / FOLDER).glob
        if not any(wheels("quadrille_games-*.whl")):
            run([*pip, "--wheel-dir", root / FOLDER], "Could not make a wheel of Quadrille.")
        wheel = max(wheels("quadrille_games-*.whl"))
    print(f"The workflow installs {FOLDER}/{wheel.name}, so commit that too.")
    return f"./{FOLDER}/{wheel.name}"


def _public_commit() -> str | None:
    origin = json.loads(distribution(NAME).read_text("direct_url.json") or "{}")
    url = urlsplit(origin.get("url", ""))
    if (
        url.scheme == "https"
        and not url.username
        and origin.get("vcs_info", {}).get("vcs") == "git"
    ):
        return f"git+{url.geturl()}@{origin['vcs_info']['commit_id']}"
    return None


def _repack(folder: Path) -> Path:
    installed = distribution(NAME)
    stem = f"quadrille_games-{installed.version}"
    files = {
        path.as_posix(): path.read_binary()
        for path in installed.files or ()
        if path.parts[0] != ".." and path.suffix != ".pyc" and path.name not in ADDED_BY_PIP
    }
    record = f"{stem}.dist-info/RECORD"
    rows = [f"{name},sha256={_digest(data)},{len(data)}" for name, data in files.items()]
    files[record] = "\n".join([*rows, f"{record},,", ""]).encode()
    wheel = folder / f"{stem}-py3-none-any.whl"
    if not wheel.exists():
        folder.mkdir(exist_ok=True)
        wheel.write_bytes(zipped(files, ZIP_DEFLATED))
    return wheel


def _digest(data: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(data).digest()).decode().rstrip("=")
