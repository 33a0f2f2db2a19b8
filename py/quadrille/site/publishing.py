"""`build`, `portable` and `export`: an edition, written to disk."""

from pathlib import Path
from zipfile import ZIP_DEFLATED

from quadrille.site.builder import Builder, build_portable_zip
from quadrille.site.founding import ensure_id
from quadrille.site.pages import editions
from quadrille.site.pages.assets import zipped
from quadrille.site.pages.hub_page import portable_zip_name
from quadrille.site.project import Project
from quadrille.site.summary import refused_by_github, refused_by_itch
from quadrille.site.writing import write_site, write_zip


def publish_dist(project: Project) -> None:
    builder = Builder(project)
    site = builder.build() | build_portable_zip(project)
    write_site(site, project.root / "dist")
    print("Wrote dist/.")
    builder.summary.print_sizes(refused_by_github(site))


def publish_portable(project: Project) -> None:
    builder = Builder(project, editions.PORTABLE)
    write_site(builder.build(), project.root / "dist-portable")
    print("Wrote dist-portable/. Open its index.html.")
    builder.summary.print_sizes([])


def export(project: Project, slug: str | None) -> Path:
    if slug is not None:
        slug = slug.removeprefix("games/").rstrip("/")  # as a shell completes it
    ensure_id(project)
    builder = Builder(project, editions.EXPORT, alone=slug)
    site = builder.build()
    if f'"{portable_zip_name(project)}"'.encode() in site["index.html"]:  # an author's own hub
        site |= build_portable_zip(project)
    file = project.root / f"{slug or project.site.slug + '-site'}.zip"
    write_zip(zipped(site, ZIP_DEFLATED), file)
    print(f"Wrote {file.name}. On itch.io, upload it as an HTML project.")
    builder.summary.print_sizes(refused_by_itch(site))
    return file
