"""Finding, or else installing, a Chromium for the tests and benchmarks."""

import importlib.util
import os
import shutil
import subprocess
import sys
from pathlib import Path

from quadrille.site.common.errors import BuildError

SETTING = "QUADRILLE_CHROMIUM"
NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
PLAYWRIGHT_INSTALL = [sys.executable, "-m", "playwright", "install", "chromium"]


def find_chromium() -> str:
    """The browser's path. Nothing is installed."""
    if importlib.util.find_spec("playwright") is None:
        raise BuildError(
            f'This needs playwright. Run: "{sys.executable}" -m pip install playwright'
        )
    if found := _named() or on_path() or _playwrights():
        return found
    raise BuildError(
        f"No Chromium was found. Install your system's, set {SETTING} to one, or run:\n"
        f"  {subprocess.list2cmdline(PLAYWRIGHT_INSTALL)}"
    )


def find_test_browser() -> str:
    """For tests that need only pages. The headless shell takes a fifth less processor time."""
    return _named() or shutil.which("chromium-headless-shell") or find_chromium()


def ensure_chromium() -> str:
    if found := _named() or on_path() or _playwrights():
        return found
    print("Installing Playwright's Chromium …", flush=True)
    subprocess.run(PLAYWRIGHT_INSTALL, check=False)
    return find_chromium()


def _named() -> str | None:
    if not (name := os.environ.get(SETTING)):
        return None
    if found := shutil.which(name):
        return found
    raise BuildError(f'{SETTING} is "{name}", which is not a program.')


def on_path() -> str | None:
    return next(filter(None, map(shutil.which, NAMES)), None)


def _playwrights() -> str | None:
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        path = playwright.chromium.executable_path
    return path if Path(path).exists() else None
