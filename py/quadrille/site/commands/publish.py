"""`build`, `portable` and `export`: an edition, written to disk."""

import tempfile
from dataclasses import replace
from pathlib import Path
from textwrap import indent

from quadrille.site.build import BuildCache, BuiltSite, GameError, build
from quadrille.site.commands.init import ensure_id
from quadrille.site.common.errors import BuildError
from quadrille.site.common.files import Files, OnDisk
from quadrille.site.common.paths import slug_of
from quadrille.site.config.editions import EXPORT, PORTABLE, WEB, Edition
from quadrille.site.config.project import Project
from quadrille.site.games.steps import BuiltGame
from quadrille.site.output.summary import refused_by_github, refused_by_itch
from quadrille.site.output.writing import write_folder, write_zip
from quadrille.site.pages.hub_page import portable_zip_name


def publish_dist(project: Project, *, keep_going: bool = False) -> None:
    dist, failed = _output_folder(project) / "dist", list[BuiltGame]()
    if keep_going:
        failed = _games_with_errors(project)
        project = replace(project, skipped=frozenset(game.card.game.slug for game in failed))
    try:
        built = build_to(dist, project, WEB)
    except GameError as error:
        if not project.has_hub:
            raise
        raise BuildError(f"{error}\nTo publish the other games, use: build --keep-going") from None
    built.summary.print_report()
    print("Wrote dist/.")
    zips = {file.name: OnDisk(file) for file in dist.glob("*-portable.zip")}
    built.summary.print_sizes(refused_by_github(built.files | zips))
    if failed:
        print(f"Published {len(built.games)} of {len(built.games) + len(failed)} games. Left out:")
    for game in failed:
        print(f"  {project.label(game.path)}", indent("\n".join(game.errors), "    "), sep="\n")


def _games_with_errors(project: Project) -> list[BuiltGame]:
    """With an empty cache this build compiles nothing."""
    trial = build(project, keep_going=True, cache=BuildCache())
    failed = [game for game in trial.games if game.errors]
    if failed and len(failed) == len(trial.games):
        raise BuildError("\n".join(trial.errors))
    return failed


def publish_portable(project: Project) -> None:
    built = build_to(_output_folder(project) / "dist-portable", project, PORTABLE)
    built.summary.print_report()
    print("Wrote dist-portable/. Open its index.html.")
    built.summary.print_sizes([])


def export(project: Project) -> Path:
    name = slug_of(project.loose) if project.loose else project.only
    file = _output_folder(project) / f"{name or project.site.slug + '-site'}.zip"
    built = build_to(file, project, EXPORT)
    built.summary.print_report()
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
