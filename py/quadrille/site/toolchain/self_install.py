"""How another machine can install the very Quadrille that is running. It is on no index."""

import json
import sys
import tempfile
from importlib.metadata import distribution
from pathlib import Path
from urllib.parse import urlsplit

from quadrille.site.common.paths import BUNDLED, SITE
from quadrille.site.toolchain.virtualenv import run

NAME = "quadrille-games"
FOLDER = "vendor"
WHEELS = "quadrille_games-*.whl"
FAILURE = "Could not make a wheel of Quadrille."
ADDED_BY_PIP = ("INSTALLER", "REQUESTED", "RECORD", "direct_url.json")


def requirement_for(root: Path) -> str:
    """For pip in `root`: the commit that this came from, or else a wheel that is put there."""
    is_installed = BUNDLED.is_relative_to(SITE)
    if is_installed and (commit := _public_commit()):
        return commit
    vendor = root / FOLDER
    if not any(vendor.glob(WHEELS)):
        vendor.mkdir(exist_ok=True)
        if is_installed:
            _pack_installed_files(vendor)
        else:
            run([sys.executable, "-m", "pip", "wheel", "--no-deps", BUNDLED, "-w", vendor], FAILURE)
    wheel = max(vendor.glob(WHEELS))
    print(f"The workflow installs {FOLDER}/{wheel.name}, so commit that too.")
    return f"./{FOLDER}/{wheel.name}"


def _public_commit() -> str | None:
    origin = json.loads(distribution(NAME).read_text("direct_url.json") or "{}")
    url, source = urlsplit(origin.get("url", "")), origin.get("vcs_info", {})
    if url.scheme == "https" and not url.username and source.get("vcs") == "git":
        return f"git+{url.geturl()}@{source['commit_id']}"
    return None


def _pack_installed_files(target: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        for path in distribution(NAME).files or ():
            if path.parts[0] != ".." and path.suffix != ".pyc" and path.name not in ADDED_BY_PIP:
                Path(scratch, path).parent.mkdir(parents=True, exist_ok=True)
                Path(scratch, path).write_bytes(path.read_binary())
        run([sys.executable, "-m", "wheel", "pack", scratch, "--dest-dir", target], FAILURE)
