"""Reading text as people really save it: with a BOM, CRLF or UTF-16."""

import codecs
import re
import tomllib
import unicodedata
from pathlib import Path
from typing import Any

from quadrille.site.common.errors import BuildError


def read_text(path: Path, label: str | None = None) -> str:
    label = label or path.name
    try:
        data = path.read_bytes()
    except FileNotFoundError:
        raise BuildError(f"{label} is missing.") from None
    is_wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        text = data.decode("utf-16" if is_wide else "utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise BuildError(f"{label}, line {line}: this is not UTF-8. Save it as UTF-8.") from None
    return text.replace("\r\n", "\n").replace("\r", "\n")


def read_toml(path: Path, label: str | None = None) -> dict[str, Any]:
    try:
        return tomllib.loads(read_text(path, label))
    except tomllib.TOMLDecodeError as error:
        raise BuildError(f"{label or path.name} is not valid TOML: {error}") from None


def ascii_name(name: str) -> str:
    """What is left of a name that needs no escaping in an address. It may be nothing."""
    letters = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
    return re.sub(r"[^\w-]+", "-", letters).strip("-")
