"""Standard modules that a plain program may import, although Pyodide lacks them or their parts."""

import sysconfig
from collections.abc import Callable
from pathlib import Path

from quadrille.site.common.errors import BuildError
from quadrille.site.common.text import read_text
from quadrille.site.config.game import Source


def _supplied(path: str, text: str) -> Source:
    return Source(path, text, path, path.rpartition("/")[0], role="supplied")


def _from_this_python(path: str) -> Source:
    """So it is the one that the author ran."""
    file = Path(sysconfig.get_path("stdlib"), path)
    if not file.exists():
        raise BuildError(
            f"This Python has no {path} to publish. Install the rest of its library, such as the "
            "package python3-tkinter, or build with a Python from python.org."
        )
    return _supplied(path, read_text(file))


STAND_INS: dict[str, Callable[[], list[Source]]] = {
    "turtle": lambda: [
        _from_this_python("turtle.py"),
        _supplied("tkinter.py", "from quadrille.programs.tk.names import *"),
    ],
    "shelve": lambda: list(map(_from_this_python, ("shelve.py", "dbm/__init__.py", "dbm/dumb.py"))),
    "readline": lambda: [_supplied("readline.py", "")],  # imported only to make `input` editable
}
