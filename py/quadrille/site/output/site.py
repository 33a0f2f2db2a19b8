"""Putting games together into a site."""

from quadrille.site.common.files import Files
from quadrille.site.games.steps import BuiltGame
from quadrille.site.output.summary import Summary
from quadrille.site.output.unused import unused_files
from quadrille.site.pages.context import RenderContext
from quadrille.site.pages.hosting import hosting_files
from quadrille.site.pages.hub_page import render_hub
from quadrille.site.pages.licensing import licences


def assemble_site(context: RenderContext, games: list[BuiltGame]) -> tuple[Files, Summary]:
    """The games' files, with the licences, the hub and what a host needs around them."""
    project, pages = context.project, [page for game in games for page in game.pages]
    files = Files()
    for game in games:
        files |= game.on_demand | game.files
    left_out = {path: reason for page in pages for path, reason in page.left_out.items()}

    licence_texts = licences(context.runtime.node_modules, pages)
    # A game without a hub may have a file of this name itself.
    files["licences.txt"] = bytes(files.get("licences.txt", b"")) + licence_texts
    if project.has_hub:
        cards = [game.card for game in games]
        hub = render_hub(context, cards, licence_texts)
        files = hub.files | files
        left_out |= hub.left_out
        if not context.edition.is_copy:
            files |= hosting_files(context, hub, cards)

    # What one game leaves out of a shared package, another may publish.
    inputs = {file for page in pages for file in page.input_files} | {context.site.icon}
    inputs |= {game.card.cover.resolve() for game in games if game.card.cover}
    published = {path for file in inputs if file for path in (file, *file.parents)}
    chosen = [] if project.is_site else [f for p in pages for f in p.game.files.found.values()]
    return files, Summary(
        warnings=[warning for game in games for warning in game.warnings],
        left_out={
            project.label(path) + ("/" if path.is_dir() else ""): reason
            for path, reason in left_out.items()
            if path.absolute() not in published
        },
        unused=unused_files(project, published) if project.has_hub else {},
        loose_files=sorted(set(map(project.label, chosen))),
        games={game.card.game.slug: game.files for game in games},
    )
