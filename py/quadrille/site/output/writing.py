"""Putting a site on disk, whole or not at all."""

import shutil
import tempfile
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, is_zipfile

from quadrille.site.common.errors import BuildError
from quadrille.site.common.files import Files, OnDisk, parts_of, zip_into
from quadrille.site.toolchain.locks import move

Zips = dict[str, Files]  # zips to make, by name


def write(site: Files, zips: Zips, target: Path) -> None:
    """To a zip or a folder, as `target` is named. No file has to fit in memory."""
    with tempfile.TemporaryDirectory(dir=target.parent, prefix=".dist-") as scratch:
        for name, files in zips.items():
            write_zip(files, Path(scratch, name))
        whole = site | {name: OnDisk(Path(scratch, name)) for name in zips}
        (write_zip if target.suffix == ".zip" else write_site)(whole, target)


def write_site(site: Files, target: Path) -> None:
    """Replace `target` only once the whole of `site` is on disk beside it."""
    staged, previous = (target.with_name(f".{target.name}-{role}") for role in ("new", "old"))
    if target.exists() and any(target.iterdir()) and not (target / "licences.txt").exists():
        raise BuildError(f"{target} holds files that Quadrille did not build. Move it away first.")
    try:
        for leftover in (staged, previous):
            shutil.rmtree(leftover, ignore_errors=True)
        for name, data in site.items():
            (staged / name).parent.mkdir(parents=True, exist_ok=True)
            with (staged / name).open("wb") as file:
                file.writelines(parts_of(data))
        if target.exists():
            move(target, previous)
        move(staged, target)
    except OSError as error:
        if previous.exists() and not target.exists():
            move(previous, target)
        raise BuildError(f"Could not write {target}: {error}") from None
    finally:
        shutil.rmtree(staged, ignore_errors=True)
    shutil.rmtree(previous, ignore_errors=True)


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
