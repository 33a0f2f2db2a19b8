"""How files are packed for the loader.

Each is named .bin, which every host serves, and none is gzip, which some hosts would label as
their own encoding and so have the browser unpack too early.
"""

import hashlib
import lzma
import zlib
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path

from quadrille.site.common.files import Content, digest, zipped
from quadrille.site.toolchain.disk import cached_path

XZ = {"id": lzma.FILTER_LZMA2, "preset": 9 | lzma.PRESET_EXTREME, "dict_size": 2**24, "pb": 0}
# The WebAssembly ends in tables, where a byte follows from its place more than from its neighbour.
XZ_FOR_TABLES = XZ | {"lc": 0, "lp": 1, "pb": 1}
# A checksum adds a tenth to the unpacking, and the page checks each file's digest anyway.
CHECK = lzma.CHECK_NONE


def deflated_zip(files: Mapping[str, Content]) -> bytes:
    """One stream packs a stored zip better than a zip packs its files one by one."""
    return _deflated(zipped(files))


@lru_cache(maxsize=128)  # a rebuild packs mostly the same bytes again
def _deflated(data: bytes) -> bytes:
    return zlib.compress(data, 9)


def xz(data: bytes, cache: Path, options: dict[str, int] = XZ) -> bytes:
    """A quarter smaller than gzip, but slow enough to be worth storing in `cache`."""

    def make(file: Path) -> None:
        print("Packing the runtime (once) …", flush=True)
        file.write_bytes(lzma.compress(data, check=CHECK, filters=[options]))

    key = hashlib.sha256(repr((options, CHECK)).encode() + data).hexdigest()[:16]
    return cached_path(cache / f"packed-{key}.xz", make).read_bytes()


@lru_cache(maxsize=8)
def unpacked_digest(packed: bytes) -> str:
    return digest(lzma.decompress(packed))
