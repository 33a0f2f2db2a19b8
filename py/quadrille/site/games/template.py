"""A game whose page is a template that extends game.html, and whose Python starts in main.py."""

import json
import re
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from quadrille.site.bundle.game_files import Packed
from quadrille.site.bundle.media import is_sound
from quadrille.site.bundle.program import Program
from quadrille.site.common.errors import BuildError
from quadrille.site.common.files import fingerprint
from quadrille.site.common.markup import Tag, find_tags, start_tag
from quadrille.site.common.text import read_text
from quadrille.site.common.urls import address_of
from quadrille.site.config.game import Game, Source, read_contents
from quadrille.site.config.game_toml import check_slug, read_manifest
from quadrille.site.config.project import Project
from quadrille.site.config.pyscript_toml import Configuration, read_configuration, usual_settings
from quadrille.site.config.site_toml import hub_phrases
from quadrille.site.pages import checks, game_page
from quadrille.site.pages.frame import Frame, render_page, style_sheet, styled
from quadrille.site.pages.game_page import GamePage
from quadrille.site.pages.hand_over import HandOver
from quadrille.site.pages.launchers import launch
from quadrille.site.pages.policy import hosts_in, strict_policy

BUILT_IN = ("game.toml", "index.html", "style.css", "cover.svg")
UNSTAMPED = "0" * 10 + "-unstamped"


def is_template(page: str) -> bool:
    return bool(re.search(r"\{%[-+]?\s*(extends|include)\b", page))


def read(project: Project, site_config: Configuration, folder: Path) -> Game:
    check_slug(folder.name)
    manifest, label = read_manifest(project, folder), project.label(folder)
    own, package = read_configuration(project, folder), f"games.{manifest.slug}"
    config = replace(
        own,
        settings=usual_settings(project.site.name, site_config) | own.settings,
        files=site_config.files + own.files,
        js_modules=site_config.js_modules + own.js_modules,
        notes=site_config.notes + own.notes,
    )
    main = read_text(folder / "main.py", f"{label}/main.py")
    root = Source(f"games/{manifest.slug}/main.py", main, f"{label}/main.py", package, is_main=True)
    contents = read_contents(project, manifest, lambda n: not (n in BUILT_IN or n.endswith(".py")))
    return Game(manifest, label, contents, [root], package, config)


def render(frame: Frame, packed: Packed) -> GamePage:
    game = packed.program.game
    sheet = game.manifest.folder / "style.css"
    css = read_text(sheet, f"{game.label}/style.css") if sheet.exists() else ""
    return render_in_shell(frame, packed, f"games/{game.manifest.slug}/index.html", css)


def render_in_shell(
    frame: Frame,
    packed: Packed,
    template: str,
    css: str,
    *,
    own_script: str = "",
    own_data: Mapping[str, object] = {},
    own_values: Mapping[str, object] = {},
) -> GamePage:
    """`template` extends game.html."""
    program, game = packed.program, packed.program.game
    manifest, index = game.manifest, f"{game.label}/index.html"
    sheets = style_sheet("screens") + style_sheet("shell") + css
    style = styled(frame, sheets, manifest.folder, packed.root)
    has_session = "quadrille/browser/session.py" in program.sources
    has_backup = has_session and not frame.has_hub
    hub_words = hub_phrases(frame.site, manifest.language) if has_backup else {}
    script = frame.scripts.game + frame.scripts.backup * has_backup + own_script
    listed = game.config.files + game.config.js_modules
    policy = strict_policy(script, style.css)._replace(
        may_eval=program.code.uses("pyodide.code.run_js"),
        hosts=hosts_in(file for file, _ in listed if isinstance(file, str)),
    )
    launcher = _launcher(packed)
    media = [(name, "./" + address_of(name)) for name in program.preloaded]
    html, needs = render_page(
        frame,
        template,
        packed.needs,
        root=packed.root,
        style=style,
        script=script,
        policy=policy,
        data=game_page.loader_data(frame, packed)
        | {"stamp": UNSTAMPED, **own_data}
        | (
            {"name": manifest.slug, "title": manifest.title, "say": hub_words} if has_backup else {}
        ),
        values=game_page.shell_values(frame, packed)
        | {
            "pictures": [one for one in media if not is_sound(one[0])],
            "sounds": [one for one in media if is_sound(one[0])],
            "launchers": [launcher],
            "has_session": has_session,
            "hub_words": hub_words,
            **own_values,
        },
    )
    if launcher not in html:
        raise BuildError(f'{index} runs no Python. Begin it with {{% extends "game.html" %}}.')
    tags = [tag for tag in find_tags(html) if tag.name != "style"]
    notes = [
        *checks.clashing_ids(index, tags),
        *checks.missing_files(index, checks.addresses_in_tags(tags), game.contents.assets | needs),
        *game_page.notes_on_css(game, "style.css", css),
        *game_page.notes_on_assets(game),
    ]
    stamp = fingerprint({"page": html.encode()})
    can_take_over = not (policy.may_eval or own_data) and _needs_nothing_of_its_own(
        frame, program, tags
    )
    hand_over = HandOver(stamp, policy, packed.modules) if can_take_over else None
    return GamePage(html.replace(UNSTAMPED, stamp), needs, notes, hand_over)


def _launcher(packed: Packed) -> str:
    code, root = packed.program.code, packed.program.game.roots[0]
    is_async = root.role == "module" and (
        code.imports("asyncio") or code.authored[root.path].awaits
    )
    attributes = {"async": str(is_async).lower(), "config": json.dumps(packed.config), "type": "py"}
    call = launch(root.path, f"{root.package}.main", is_async=is_async, is_last=True)
    return f"{start_tag('script', attributes)}{call}</script>"


def _needs_nothing_of_its_own(frame: Frame, program: Program, tags: list[Tag]) -> bool:
    """Whether the hub's interpreter and configuration would do for it."""
    code, config = program.code, program.game.config
    is_usual = config.settings == frame.config and not (config.files or config.js_modules)
    sees_pyscript = (
        code.imports("pyscript") or code.imports("polyscript") or code.says("py:all-done")
    )
    has_scripts = any(tag.name == "script" and "src" in tag.attributes for tag in tags)
    return is_usual and not (program.wheels or sees_pyscript or has_scripts)
