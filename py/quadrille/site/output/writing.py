"""Putting a site on disk, whole or not at all."""

import json
import re
import tempfile
from collections.abc import Iterable
from contextlib import ExitStack, suppress
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, is_zipfile

from quadrille.site.common.errors import BuildError
from quadrille.site.common.files import Files, chunks_of, zip_into
from quadrille.site.toolchain.disk import move

MANIFEST = ".quadrille-files"  # in a built folder, the names of what the build wrote
HASHED_FILE = re.compile(r"assets/[\w-]+\.[0-9a-f]{10}/.*")


def write_folder(site: Files, target: Path) -> None:
    """Replaces what an earlier build wrote. Anything else there, such as .git/, stays."""
    site = {MANIFEST: json.dumps(sorted([*site, MANIFEST]), indent=0).encode(), **site}
    with tempfile.TemporaryDirectory(dir=target.parent, prefix=".dist-") as scratch:
        staged, replaced = Path(scratch, "new"), Path(scratch, "old")
        try:
            for name, content in site.items():
                (staged / name).parent.mkdir(parents=True, exist_ok=True)
                with (staged / name).open("wb") as file:
                    file.writelines(chunks_of(content))
            with ExitStack() as undo:
                _move_files(_built_files(target, site), target, replaced, undo)
                _refuse_to_overwrite(target, site)
                _move_files(site, staged, target, undo)
                undo.pop_all()
        except OSError as error:
            raise BuildError(f"Could not write {target}: {error}") from None


def _built_files(folder: Path, site: Files) -> list[str]:
    """With the manifest last, so that an interrupted build leaves none of them unlisted."""
    if (folder / MANIFEST).exists():
        listed = set(json.loads((folder / MANIFEST).read_bytes()))
    elif (folder / "licences.txt").exists():  # built, but copied without its hidden files
        listed = set(site)
    else:
        return []
    names = (path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file())
    built = (name for name in names if name in listed or HASHED_FILE.fullmatch(name))
    return sorted(built, key=lambda name: name == MANIFEST)


def _refuse_to_overwrite(folder: Path, site: Files) -> None:
    for name, content in site.items():
        if (folder / name).is_file() and (folder / name).read_bytes() != bytes(content):
            raise BuildError(f"Quadrille did not build {folder / name}. Move it away first.")


def _move_files(names: Iterable[str], source: Path, target: Path, undo: ExitStack) -> None:
    for name in names:
        _move_file(name, source, target)
        undo.callback(_move_file, name, target, source)


def _move_file(name: str, source: Path, target: Path) -> None:
    """It removes the folders that this leaves empty."""
    (target / name).parent.mkdir(parents=True, exist_ok=True)
    move(source / name, target / name)
    with suppress(OSError):
        for folder in Path(name).parents[:-1]:
            (source / folder).rmdir()


def write_zip(site: Files, target: Path) -> None:
    if target.exists() and not _is_ours(target):
        raise BuildError(f"{target} is not a zip that Quadrille made. Move it away first.")
    staged = target.with_name(f".{target.name}-new")
    try:
        with staged.open("wb") as file:
            zip_into(file, site, ZIP_DEFLATED)
        move(staged, target)
    finally:
        staged.unlink(missing_ok=True)


def _is_ours(file: Path) -> bool:
    if not is_zipfile(file):
        return False
    with ZipFile(file) as archive:
        return {"index.html", "licences.txt"} <= set(archive.namelist())
