"""What the page of every kind of game is made from, and the shell that game.html puts around it."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from quadrille.site.bundle.media import is_sound
from quadrille.site.bundle.pack import Bundle
from quadrille.site.common.files import Content, Files
from quadrille.site.common.urls import path_to_root, url_of
from quadrille.site.config.game_toml import Manifest, site_phrases
from quadrille.site.config.site_toml import hub_phrases
from quadrille.site.packages.wheels import lock_entries
from quadrille.site.pages.context import RenderContext, render_page, style_sheet, with_fonts
from quadrille.site.pages.fonts import message_font
from quadrille.site.pages.policy import Policy, hosts_of, strict_policy

SESSION = "quadrille/browser/session.py"
PYTHON_HOME = "/home/pyodide/"


class HandOver(NamedTuple):
    """What the hub must know of a game that can use its Python. See web/hub/hand-over.js."""

    page_hash: str
    policy: Policy  # a page cannot drop one, so the hub's must allow all that this does
    modules: Files


class GamePage(NamedTuple):
    html: str
    files: Files  # that it needs
    warnings: list[str]
    hand_over: HandOver | None = None
    on_demand: Mapping[str, Content] = {}
    has_editor: bool = False


class Shell(NamedTuple):
    """What a game puts into game.html."""

    template: str  # which extends it
    css: str
    launcher: str
    script: str = ""
    data: Mapping[str, object] = {}  # for the page's script
    values: Mapping[str, object] = {}  # for its template
    later_scripts: Sequence[str] = ()  # that its script may add to the page
    later_styles: Sequence[str] = ()


def render_in_shell(
    context: RenderContext, bundle: Bundle, shell: Shell
) -> tuple[str, Files, Policy]:
    game, graph = bundle.game, bundle.resolved.graph
    manifest, has_session = game.manifest, SESSION in graph.modules
    sheets = ["screens", "shell", *(["daily"] if manifest.daily else [])]
    css = "".join(map(style_sheet, sheets)) + shell.css
    style = with_fonts(context, css, bundle.root, game.assets)

    script, data = context.scripts.game, loader_data(context, bundle)
    hub_words: dict[str, str] = {}
    if has_session and not context.target.has_hub:  # then the backup buttons are here
        hub_words = hub_phrases(context.site, manifest.language)
        script += context.scripts.backup
        data |= {"name": manifest.slug, "title": manifest.title, "say": hub_words}
    script += how_to_play_script(context, bundle) + shell.script

    policy = strict_policy(script, style.css, shell.later_scripts, shell.later_styles)._replace(
        may_eval=graph.uses("pyodide.code.run_js"), hosts=hosts_of(game.config.remote_files)
    )
    media = [(name, "./" + url_of(name)) for name in bundle.preloaded]
    values = shell_values(context, bundle) | {
        "pictures": [(name, url) for name, url in media if not is_sound(name)],
        "sounds": [(name, url) for name, url in media if is_sound(name)],
        "launcher": shell.launcher,
        "has_session": has_session,
        "hub_words": hub_words,
    }
    html, files = render_page(
        context,
        shell.template,
        bundle.files | game.how_to_play.pictures,
        root=bundle.root,
        style=style,
        script=script,
        policy=policy,
        data={**data, **shell.data},
        values={**values, **shell.values},
    )
    return html, files, policy


def how_to_play_script(context: RenderContext, bundle: Bundle) -> str:
    return context.scripts.how_to_play if bundle.game.how_to_play.versions else ""


def loader_data(context: RenderContext, bundle: Bundle) -> dict[str, object]:
    """web/page.js describes it."""
    game, resolved = bundle.game, bundle.resolved
    return {
        "slug": game.manifest.slug,
        "urls": context.runtime.urls,
        "unpacker": context.scripts.xz,
        "archives": bundle.archives,
        "wheels": bundle.wheels,
        "spareLibrary": bundle.spare_library,
        "lazyFiles": {
            f"{PYTHON_HOME}games/{game.manifest.slug}/{name}": {
                "path": bundle.folder + name,
                "size": len(game.assets[name]),
            }
            for name in game.lazy_files(context.edition)
        },
        "lock": context.runtime.lock | {"packages": lock_entries(resolved.wheels, bundle.wheels)},
        "authorConfig": game.config.as_written,
        "sharedSaves": context.site.shared_id and f"@{context.site.shared_id}/",
        "callsReady": resolved.graph.uses("quadrille.browser.page.ready"),
        "howToPlay": {game.manifest.slug: game.how_to_play.versions},
        "font": message_font(game.manifest.language),
    }


def shell_values(context: RenderContext, bundle: Bundle) -> dict[str, object]:
    manifest = bundle.game.manifest
    return {
        "game": manifest,
        "say": manifest.phrases,
        "has_how_to_play": bool(bundle.game.how_to_play.versions),
        "english": site_phrases("en"),
        "here": bundle.folder + context.edition.page_name,
        "embedding_scripts": bundle.scripts,
        "config": bundle.config,
        "frame_script": "" if context.edition.can_fetch else context.scripts.frame,
    }


def render_error_page(context: RenderContext, game: Manifest, message: str) -> Files:
    """The page, and what it needs, that takes the place of a game that does not build."""
    folder = context.target.folder_of(game.slug)
    root = path_to_root(folder)
    style, script = with_fonts(context, style_sheet("notice"), root), context.scripts.hub
    html, files = render_page(
        context,
        "broken.html",
        {},
        root=root,
        style=style,
        script=script,
        policy=strict_policy(script, style.css),
        data={"slug": game.slug},
        values={"title": game.title, "description": message},
    )
    return files | {f"{folder}index.html": html.encode(errors="replace")}
