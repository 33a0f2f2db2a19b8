"""A site is a dict of path to bytes. These name its files and pack them."""

import gzip
import hashlib
import io
from functools import lru_cache
from pathlib import Path
from zipfile import ZIP_STORED, ZipFile, ZipInfo

from quadrille.site.project import files_under

Files = dict[str, bytes]


def read_folder(folder: Path) -> Files:
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files_under(folder)}


def fingerprint(files: Files) -> str:
    digest = hashlib.sha256()
    for name in sorted(files):
        digest.update(f"{name}\0{len(files[name])}\0".encode())
        digest.update(files[name])
    return digest.hexdigest()[:10]


class Folder:
    """Files published under a name that changes whenever they do, so no cache can go stale."""

    def __init__(self, name: str, files: Files) -> None:
        self.path = f"assets/{name}.{fingerprint(files)}/"
        self.files = {self.path + file: data for file, data in files.items()}


def zipped(files: Files, compression: int = ZIP_STORED) -> bytes:
    """The same bytes on every system and day."""
    buffer = io.BytesIO()
    with ZipFile(buffer, "w") as archive:
        for name in sorted(files):
            entry = ZipInfo(name)
            entry.create_system, entry.external_attr = 3, 0o100644 << 16
            archive.writestr(entry, files[name], compression)
    return buffer.getvalue()


@lru_cache(maxsize=128)  # a rebuild packs mostly the same bytes again
def gzipped(data: bytes, level: int = 9) -> bytes:
    buffer = io.BytesIO()
    with gzip.GzipFile(fileobj=buffer, mode="wb", compresslevel=level, mtime=0) as stream:
        stream.write(data)
    return buffer.getvalue()
