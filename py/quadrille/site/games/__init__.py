"""The kinds of game. Each has a module that reads its folder and renders its page."""

from collections.abc import Callable
from pathlib import Path

from quadrille.site.bundle.game_files import Packed
from quadrille.site.common.text import read_text
from quadrille.site.config.game import Game
from quadrille.site.config.project import Project
from quadrille.site.config.pyscript_toml import Configuration
from quadrille.site.games import plain_program, stock, template
from quadrille.site.games.stock import further_pages, read_further_page
from quadrille.site.pages.frame import Frame
from quadrille.site.pages.game_page import GamePage

__all__ = ["further_pages", "read_further_page", "read_game"]

Render = Callable[[Frame, Packed], GamePage]


def read_game(project: Project, site_config: Configuration, folder: Path) -> tuple[Game, Render]:
    """The one place where a game's kind is decided."""
    if not (folder / "index.html").exists():
        return plain_program.read(project, site_config, folder)
    page = read_text(folder / "index.html", project.label(folder / "index.html"))
    if template.is_template(page):
        return template.read(project, site_config, folder), template.render
    return stock.read(project, site_config, folder, page)
