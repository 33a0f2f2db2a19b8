"""Reading text files, and making names fit for a URL."""

import io
import json
import re
import unicodedata
from pathlib import Path

from quadrille.site.common.errors import BuildError


def read_text(path: Path, label: str | None = None) -> str:
    """With any line endings, and with the byte order marks that Notepad and PowerShell write."""
    label = label or path.name
    try:
        data = path.read_bytes()
        return io.TextIOWrapper(io.BytesIO(data), json.detect_encoding(data)).read()
    except FileNotFoundError:
        raise BuildError(f"{label} is missing.") from None
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise BuildError(f"{label}, line {line}: this is not UTF-8. Save it as UTF-8.") from None


def ascii_name(name: str) -> str:
    """What is left of a name that needs no escaping in a URL. It may be nothing."""
    letters = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
    return re.sub(r"[^\w-]+", "-", letters).strip("-")
