"""Patterns with Windows' slash, which `glob` would take for part of a name, and find nothing."""

import glob
from collections.abc import Iterator
from typing import Any


def install(_run: object, _settings: object) -> None:
    original_iglob = glob.iglob

    def iglob(pathname: Any, **options: Any) -> Iterator[Any]:
        if isinstance(pathname, str):
            pathname = pathname.replace("\\", "/")
        return original_iglob(pathname, **options)

    vars(glob).update(iglob=iglob)
