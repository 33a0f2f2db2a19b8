"""Wires the rules to the page, the player and the saves."""

import js

from games.starter import view
from games.starter.rules import CELLS, LEVELS, Game
from quadrille.browser.controls import arrow
from quadrille.browser.dialogs import Dialog
from quadrille.browser.page import Event, by_id, closest, listen, on_click, ready
from quadrille.browser.session import Session
from quadrille.grid import Cell, step
from quadrille.seeds import fresh_seed


def show() -> None:
    view.draw(session.game)
    won.show(session.game.won)


def cell_of(event: Event) -> Cell | None:
    button = closest(event, "[data-row]")
    return (int(button.dataset.row), int(button.dataset.column)) if button else None


def on_press(event: Event) -> None:
    """Taps, clicks, Enter and Space all arrive as a click."""
    if cell := cell_of(event):
        session.game.press(cell)
        session.save()
        show()


def on_key(event: Event) -> None:
    if (direction := arrow(event)) and not session.game.won:
        event.preventDefault()
        here = cell_of(event)
        there = step(here, direction) if here else CELLS[0]
        if there in CELLS:
            view.lantern(there).focus()


def restart() -> None:
    game = session.game
    session.restart(Game(fresh_seed()), undoable=game.level > 1 or bool(game.presses))


session = Session(Game, Game.from_save, levels=LEVELS)
won = Dialog("won")

listen(by_id("board"), "click", on_press)
listen(js.window, "keydown", on_key)
on_click("restart", restart)
on_click("next", lambda: session.restart(session.game.following(), undoable=False))
session.start(show)
ready()
