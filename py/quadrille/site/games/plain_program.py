"""A console or turtle program, as it runs on a desktop. quadrille/programs/ runs it in the page."""

import json
import re
from dataclasses import dataclass, replace
from pathlib import Path

from quadrille.site.bundle.game import Game
from quadrille.site.bundle.imports import Source
from quadrille.site.bundle.media import FILMS, SOUNDS, UNPLAYABLE
from quadrille.site.bundle.pack import Bundle
from quadrille.site.bundle.published_files import COVER, PublishedFiles, published_files
from quadrille.site.common.files import Files, OnDisk
from quadrille.site.common.paths import PACKAGE, name_of
from quadrille.site.common.text import read_text
from quadrille.site.config.editions import Edition
from quadrille.site.config.game_toml import read_manifest
from quadrille.site.config.project import Project
from quadrille.site.config.pyscript_toml import site_defaults
from quadrille.site.games.program_modules import (
    find_entry,
    find_local_module,
    find_replacement,
    follow_local_imports,
)
from quadrille.site.games.program_packages import REQUIREMENTS, packages_of
from quadrille.site.pages.context import RenderContext, style_sheet
from quadrille.site.pages.fonts import has_devanagari
from quadrille.site.pages.game_page import GamePage, Shell, render_in_shell
from quadrille.site.pages.launchers import launcher_tag

RUNNER = "quadrille/programs/main.py"
FOR_THE_BUILD = ("game.toml", COVER, REQUIREMENTS)
LONGEST_TITLE, LONGEST_BLURB = 40, 200


def read(project: Project, path: Path) -> "PlainProgram":
    """`path` is its folder, or its one file."""
    entry = path if path.is_file() else find_entry(project, path)
    graph = follow_local_imports(project, entry)
    main, *others = graph.authored
    manifest = read_manifest(
        project, path, title_from_docstring(main.scan.docstring, name_of(path))
    )
    modules = [source.file for source, _ in graph.authored if source.file and source.file.exists()]
    local_modules = sorted({re.split("[/.]", source.path)[1] for source, _ in others})

    found, left_out = published_files(project, manifest, modules)
    unplayable = [file for file in found.values() if file.suffix.lower() in SOUNDS + FILMS]
    found = {name: file for name, file in found.items() if file not in unplayable}
    found |= {file.relative_to(entry.parent).as_posix(): file for file in modules}

    runner = read_text(PACKAGE.parent / RUNNER)
    return PlainProgram(
        project=project,
        manifest=manifest,
        label=project.label(path),
        files=PublishedFiles(found, left_out | dict.fromkeys(unplayable, UNPLAYABLE)),
        assets={},
        scripts=[
            Source(RUNNER, runner, RUNNER, "quadrille.programs", is_main=True, is_authored=False),
            main.source,
        ],
        config=replace(
            packages_of(project, entry, graph), settings=site_defaults(project).settings
        ),
        entry=entry,
        local_modules=local_modules,
    )


@dataclass(frozen=True, kw_only=True)
class PlainProgram(Game):
    entry: Path
    local_modules: list[str]  # the top-level names of those that it imports

    npm_packages = ("anser",)
    unpacks_pure_wheels = True
    package_list = f"{REQUIREMENTS} beside it"

    def find_module(self, name: str, importer: Source) -> Source | None:
        local = find_local_module(self.project, self.entry, name, importer)
        return local or find_replacement(name, importer)

    def advice_on_local_import(self, name: str) -> str:
        return f'there is no module "{name}" beside the program.'

    def python_files(self, edition: Edition) -> Files:
        found = self.files.found.items()
        return {name: OnDisk(file) for name, file in found if name not in FOR_THE_BUILD}

    def render(self, context: RenderContext, bundle: Bundle) -> GamePage:
        graph = bundle.resolved.graph
        draws = "turtle.py" in graph.modules
        texts = [source.text for source, _ in graph.authored]
        sheets = ["program", "turtle"] if draws else ["program"]
        if has_devanagari(*texts, *self.manifest.phrases.values()):
            sheets.insert(0, "font")
        program = {
            "folder": self.manifest.slug,
            "entry": self.entry.name,
            "local_modules": self.local_modules,
        }
        shell = Shell(
            "program.html",
            "".join(map(style_sheet, sheets)),
            launcher_tag(bundle, self.scripts[0], is_async=False),
            script=context.scripts.turtle if draws else context.scripts.console,
            # A replay needs each set of texts in the order that it had.
            data={"env": {"PYTHONHASHSEED": "0"}, "callsReady": True},
            values={"program": json.dumps(program), "draws": draws},
        )
        html, files, _ = render_in_shell(context, bundle, shell)
        return GamePage(html, files, [])


def title_from_docstring(docstring: str, name: str) -> dict[str, str]:
    """A docstring such as "Snake, a classic." gives a title, and what follows it a blurb."""
    first_line, _, rest = docstring.strip().partition("\n")
    first_line = re.sub(rf"^{re.escape(name)}\.py\W*", "", first_line)
    title, *subtitle = re.split(r"[,:.](?: |$)| [-–—]+ |(?<=!) ", first_line, maxsplit=1)
    if len(title) <= LONGEST_TITLE and len(title.split()) <= 5 and re.search(r"\w", title):
        return {"title": title.strip("=*#-~ "), "blurb": _blurb("\n".join([*subtitle, rest]))}
    return {"blurb": _blurb(f"{first_line}\n{rest}")}


def _blurb(text: str) -> str:
    """Its first paragraph, without any lines of decoration."""
    paragraph = re.sub(r"(?m)^\W+$", "", text).strip().partition("\n\n")[0]
    blurb = " ".join(paragraph.split())
    if blurb.lower().startswith("exercise"):
        return ""
    if len(blurb) > LONGEST_BLURB:
        blurb = blurb[:LONGEST_BLURB].rpartition(" ")[0] + "…"
    return blurb[:1].upper() + blurb[1:]
