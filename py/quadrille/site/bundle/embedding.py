"""For file://, where a page may load classic scripts but can fetch nothing."""

import base64
import json
from functools import lru_cache

from quadrille.site.common.files import Files, HashedFolder, gzipped


def embed_in_script(name: str, files: Files) -> Files:
    """A script that gives `files` to web/editions/portable.js."""
    payload = json.dumps({path: _encode(path, bytes(files[path])) for path in sorted(files)})
    script = f"Object.assign(document.embeddedFiles, {payload});\n"
    return HashedFolder(name, {"files.js": script.encode()}).files


def embed_shared(name: str, files: Files) -> Files:
    """The same, for the runtime or a package. All the games that have it share one script."""
    return _embed_once(name, tuple((path, bytes(file)) for path, file in files.items()))


@lru_cache(maxsize=32)
def _embed_once(name: str, files: tuple[tuple[str, bytes], ...]) -> Files:
    return embed_in_script(name, dict(files))


def _encode(path: str, data: bytes) -> str:
    return base64.b64encode(data if path.endswith(".bin") else gzipped(data, level=6)).decode()
