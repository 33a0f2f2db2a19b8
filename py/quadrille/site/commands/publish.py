"""`build`, `portable` and `export`: an edition, written to disk."""

from pathlib import Path

from quadrille.site.build import build
from quadrille.site.commands.init import ensure_id
from quadrille.site.common.files import OnDisk
from quadrille.site.common.paths import slug_of
from quadrille.site.config import editions
from quadrille.site.config.project import Project
from quadrille.site.output.summary import refused_by_github, refused_by_itch


def publish_dist(project: Project) -> None:
    built = build(project, editions.WEB, dist := _output(project) / "dist")
    built.summary.print_warnings()
    print("Wrote dist/.")
    zips = {file.name: OnDisk(file) for file in dist.glob("*-portable.zip")}
    built.summary.print_sizes(refused_by_github(built.files | zips))


def publish_portable(project: Project) -> None:
    built = build(project, editions.PORTABLE, _output(project) / "dist-portable")
    built.summary.print_warnings()
    print("Wrote dist-portable/. Open its index.html.")
    built.summary.print_sizes([])


def export(project: Project, slug: str | None) -> Path:
    if project.loose:
        slug = slug_of(project.loose)
    ensure_id(project)
    file = _output(project) / f"{slug or project.site.slug + '-site'}.zip"
    built = build(project, editions.EXPORT, file, alone=slug)
    built.summary.print_warnings()
    print(f"Wrote {file.name}. On itch.io, upload it as an HTML project.")
    built.summary.print_sizes(refused_by_itch(built.files))
    return file


def _output(project: Project) -> Path:
    """A loose game's goes where the command was typed."""
    return Path.cwd() if project.loose else project.root
