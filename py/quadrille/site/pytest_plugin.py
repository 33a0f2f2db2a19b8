"""Lets a site's tests import from its py/ folder, as its games can."""

import sys
from pathlib import Path

import pytest


@pytest.hookimpl(tryfirst=True)
def pytest_load_initial_conftests() -> None:
    for folder in (Path.cwd(), *Path.cwd().parents):
        if (folder / "games").is_dir() and (folder / "py").is_dir():
            sys.path.append(str(folder / "py"))
            return
