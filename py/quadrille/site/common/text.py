"""Reading text as people really save it: with a BOM, CRLF or UTF-16."""

import codecs
import json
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
    return parse_settings(read_text(path, label), label or path.name)


def parse_settings(text: str, label: str, *, is_json: bool = False) -> dict[str, Any]:
    try:
        settings: dict[str, Any] = json.loads(text) if is_json else tomllib.loads(text)
    except ValueError as error:
        problem = f"{label} is not valid {'JSON' if is_json else 'TOML'}: {error}"
        raise BuildError(problem + _lookalike(text, str(error))) from None
    return settings


def _lookalike(text: str, error: str) -> str:
    """Pasted text brings spaces and quotes that look like the keyboard's."""
    if place := re.search(r"line (\d+),? column (\d+)", error):
        letter = text.split("\n")[int(place[1]) - 1][int(place[2]) - 1 :][:1]
        if not letter.isascii() and not letter.isalnum():
            name = unicodedata.name(letter, "character").lower()
            return (
                f". There is a {name} (U+{ord(letter):04X}) there. Type a plain one in its place."
            )
    return ""


def ascii_name(name: str) -> str:
    """What is left of a name that needs no escaping in an address. It may be nothing."""
    letters = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
    return re.sub(r"[^\w-]+", "-", letters).strip("-")
