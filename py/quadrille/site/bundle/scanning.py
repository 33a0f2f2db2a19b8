"""Reading a source with the build's Python, or with Pyodide's if its syntax is too new."""

from functools import lru_cache
from pathlib import Path

from quadrille.site.common.errors import BuildError
from quadrille.site.config.game import Source
from quadrille.site.runtime.bytecode import scan_source
from quadrille.site.runtime.syntax import Scan, scan


def scan_for_pyodide(node_modules: Path, source: Source) -> Scan:
    found = _scan(node_modules, source.text, source.package, source.is_main)
    may_go_unused = source.role in ("package", "unnamed")
    if found.error and not may_go_unused:
        raise BuildError(f"{source.label}, {found.error}")
    return found


@lru_cache(maxsize=2048)
def _scan(node_modules: Path, text: str, package: str, is_main: bool) -> Scan:
    found = scan(text, package, is_main)
    return scan_source(node_modules, text, package, is_main) if found.error else found
