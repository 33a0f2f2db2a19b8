"""`build`, `portable` and `export`: an edition, written to disk."""

import tempfile
from pathlib import Path

from quadrille.site.build import BuiltSite, build
from quadrille.site.commands.init import ensure_id
from quadrille.site.common.files import Files, OnDisk
from quadrille.site.common.paths import slug_of
from quadrille.site.config.editions import EXPORT, PORTABLE, WEB, Edition
from quadrille.site.config.project import Project
from quadrille.site.output.summary import refused_by_github, refused_by_itch
from quadrille.site.output.writing import write_folder, write_zip
from quadrille.site.pages.hub_page import portable_zip_name


def publish_dist(project: Project) -> None:
    dist = _output_folder(project) / "dist"
    built = build_to(dist, project, WEB)
    built.summary.print_warnings()
    print("Wrote dist/.")
    zips = {file.name: OnDisk(file) for file in dist.glob("*-portable.zip")}
    built.summary.print_sizes(refused_by_github(built.files | zips))


def publish_portable(project: Project) -> None:
    built = build_to(_output_folder(project) / "dist-portable", project, PORTABLE)
    built.summary.print_warnings()
    print("Wrote dist-portable/. Open its index.html.")
    built.summary.print_sizes([])


def export(project: Project) -> Path:
    name = slug_of(project.loose) if project.loose else project.only
    file = _output_folder(project) / f"{name or project.site.slug + '-site'}.zip"
    built = build_to(file, project, EXPORT)
    built.summary.print_warnings()
    print(f"Wrote {file.name}. On itch.io, upload it as an HTML project.")
    built.summary.print_sizes(refused_by_itch(built.files))
    return file


def build_to(target: Path, project: Project, edition: Edition = WEB) -> BuiltSite:
    """`target` is a folder, or a zip if it is named so. No file has to fit in memory."""
    if project.loose or edition == EXPORT:
        ensure_id(project)
    built = build(project, edition)
    files, zip_name = dict(built.files), portable_zip_name(project.site)
    with tempfile.TemporaryDirectory(dir=target.parent, prefix=".dist-") as scratch:
        if "sw.js" in files or f'"{zip_name}"'.encode() in bytes(files["index.html"]):
            write_zip(portable_files(project), Path(scratch, zip_name))
            files[zip_name] = OnDisk(Path(scratch, zip_name))
        if target.suffix == ".zip":
            write_zip(files, target)
        else:
            write_folder(files, target)
    return built


def portable_files(project: Project) -> Files:
    """As the hub's zip holds them."""
    files = build(project, PORTABLE).files
    return {f"{project.site.slug}/{path}": file for path, file in files.items()}


def _output_folder(project: Project) -> Path:
    """A loose game's goes where the command was typed."""
    return Path.cwd() if project.loose else project.root
