"""A console or turtle program, as it runs on a desktop. quadrille/programs/ runs it in the page."""

import json
import re
from functools import partial
from pathlib import Path

from quadrille.site.bundle.game_files import Packed
from quadrille.site.bundle.media import FILMS, SILENT, SOUNDS
from quadrille.site.common.files import Files, OnDisk
from quadrille.site.common.paths import PACKAGE, name_of
from quadrille.site.common.text import read_text
from quadrille.site.config.game import Contents, Game, Source
from quadrille.site.config.game_toml import read_manifest
from quadrille.site.config.project import Project
from quadrille.site.config.pyscript_toml import Configuration, usual_settings
from quadrille.site.config.selection import Selection
from quadrille.site.games import program_files
from quadrille.site.games.program_packages import REQUIREMENTS, packages_of
from quadrille.site.games.program_stand_ins import STAND_INS
from quadrille.site.games.template import render_in_shell
from quadrille.site.pages.fonts import has_devanagari
from quadrille.site.pages.frame import Frame, style_sheet
from quadrille.site.pages.game_page import GamePage

RUNNER = "quadrille/programs/main.py"
OUR_OWN = ("/game.toml", "/cover.svg", f"/{REQUIREMENTS}")
LONGEST_TITLE, LONGEST_BLURB = 40, 200


def read(
    project: Project, site_config: Configuration, path: Path
) -> tuple[Game, "partial[GamePage]"]:
    """`path` is its folder, or its one file."""
    entry = path if path.is_file() else program_files.entry_in(project, path)
    folder, modules = entry.parent, program_files.imported_modules(project, entry)
    manifest = read_manifest(
        project, path, said_of_itself(modules[0].scan.docstring, name_of(path))
    )
    selection = Selection(project, folder, manifest.include, manifest.exclude)
    if path.is_file():
        found = program_files.named_files(folder, modules, selection)
    else:
        found = program_files.folder_files(selection, manifest.slug)
    silent = {
        project.label(file) for file in found.values() if file.suffix.lower() in SOUNDS + FILMS
    }
    files: Files = {
        name: OnDisk(file)
        for name, file in found.items()
        if project.label(file) not in silent and f"/{name}" not in OUR_OWN
    }
    files |= {module.name: module.source.text.encode() for module in modules}
    picked = tuple(project.label(folder / name) for name in sorted(files) if path.is_file())
    cover = found["cover.svg"].read_bytes() if "cover.svg" in found else None
    neighbours = tuple(sorted({re.split("[/.]", module.name)[0] for module in modules[1:]}))
    settings = usual_settings(project.site.name, site_config)
    runner = read_text(PACKAGE.parent / RUNNER)
    game = Game(
        manifest,
        project.label(path),
        Contents({}, cover, selection.left_out | dict.fromkeys(sorted(silent), SILENT), picked),
        [Source(RUNNER, runner, RUNNER, "quadrille.programs", is_main=True, role="supplied")]
        + [module.source for module in modules],
        "",
        Configuration(
            folder,
            project.label(folder / REQUIREMENTS),
            settings,
            packages_of(project, path, modules, neighbours),
        ),
        laid_out=files,
        neighbours=neighbours,
        stand_ins=STAND_INS,
        package_list=f"{REQUIREMENTS} beside it",
    )
    plan = {"folder": manifest.slug, "entry": entry.name, "neighbours": neighbours}
    return game, partial(render, json.dumps(plan))


def render(plan: str, frame: Frame, packed: Packed) -> GamePage:
    program = packed.program
    draws = "turtle.py" in program.sources
    texts = [one.source for one in program.code.authored.values()]
    needs_font = has_devanagari(*texts, *program.game.manifest.phrases.values())
    return render_in_shell(
        frame,
        packed,
        "program.html",
        style_sheet("font") * needs_font + style_sheet("program") + style_sheet("turtle") * draws,
        own_script=frame.scripts.turtle if draws else frame.scripts.console,
        # A replay needs each set of texts in the order that it had.
        own_data={"env": {"PYTHONHASHSEED": "0"}, "callsReady": True},
        own_values={"plan": plan, "draws": draws},
    )


def said_of_itself(docstring: str, name: str) -> dict[str, str]:
    """A docstring such as "Snake, a classic." gives a title, and what follows it a blurb."""
    first, _, rest = docstring.strip().partition("\n")
    first = re.sub(rf"^{re.escape(name)}\.py\W*", "", first)
    head, tail = (re.split(r"[,:.](?: |$)| [-–—]+ |(?<=!) ", first, maxsplit=1) + [""])[:2]  # noqa: RUF005
    is_title = len(head) <= LONGEST_TITLE and len(head.split()) <= 5 and re.search(r"\w", head)
    text = re.sub(r"(?m)^\W+$", "", f"{tail if is_title else first}\n{rest}").strip()
    blurb = " ".join(text.partition("\n\n")[0].split())
    if blurb.lower().startswith("exercise"):
        blurb = ""
    elif len(blurb) > LONGEST_BLURB:
        blurb = blurb[:LONGEST_BLURB].rpartition(" ")[0] + "…"
    title = {"title": head.strip("=*#-~ ")} if is_title else {}
    return title | {"blurb": blurb[:1].upper() + blurb[1:]}
