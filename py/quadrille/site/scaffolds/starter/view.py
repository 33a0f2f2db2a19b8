"""Draws the game into the page and describes it to screen readers."""

from games.starter.rules import CELLS, Game
from quadrille.browser.notices import announce
from quadrille.browser.page import Element, by_id, set_text
from quadrille.grid import Cell


def lantern(cell: Cell) -> Element:
    return by_id(f"lantern-{cell[0]}-{cell[1]}")


def draw(game: Game) -> None:
    for cell in CELLS:
        lantern(cell).setAttribute("aria-pressed", "false" if cell in game.dark else "true")
    set_text("level", game.level)
    set_text("moves", len(game.presses))
    announce(f"{len(CELLS) - len(game.dark)} of {len(CELLS)} lit.")


def summary(game: Game) -> str:
    """One line, for the hub and for Earlier games."""
    return f"Level {game.level}, move {len(game.presses)}"
