"""Where Quadrille's own files are, and which files in a folder count."""

from collections.abc import Iterator
from pathlib import Path

SITE = Path(__file__).resolve().parents[1]
PACKAGE = SITE.parent
WEB = SITE / "web"
# A wheel carries the project's sources inside the package; a checkout has them at its root.
BUNDLED = SITE / "bundled" if (SITE / "bundled").is_dir() else PACKAGE.parents[1]


def is_by_product(relative: Path) -> bool:
    """Whether it is, or lies in, a hidden file, an editor's backup or a cache."""
    return any(p.startswith((".", "__pycache__")) or p.endswith("~") for p in relative.parts)


def files_under(folder: Path) -> list[Path]:
    """Sorted alike on every system, and without by-products."""
    return sorted(_walk(folder), key=lambda path: path.parts)


def has_files(folder: Path) -> bool:
    return any(_walk(folder))


def _walk(folder: Path) -> Iterator[Path]:
    found = (path for path in folder.rglob("*") if path.is_file())
    return (path for path in found if not is_by_product(path.relative_to(folder)))
