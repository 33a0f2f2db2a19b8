"""Wires the rules to the page, the player and the saves."""

import js

from games.starter import view
from games.starter.rules import CELLS, LEVELS, Game, GameEvent
from quadrille.browser.controls import arrow
from quadrille.browser.dialogs import Dialog
from quadrille.browser.page import Event, by_id, closest, listen, on_click, ready
from quadrille.browser.session import Session
from quadrille.grid import Cell, step
from quadrille.seeds import fresh_seed


class App:
    def __init__(self) -> None:
        self.session = Session(
            Game,
            Game.from_save,
            levels=LEVELS,
            summary=view.summary,
            progress=Game.progress,
            finished=lambda game: game.won and game.level == LEVELS,
            under_way=lambda game: not game.won,
        )
        self.won = Dialog("won")

        listen(by_id("board"), "click", self.on_press)
        listen(js.window, "keydown", self.on_key)
        on_click("restart", lambda: self.session.restart(Game(fresh_seed())))
        on_click(
            "next", lambda: self.session.restart(self.session.game.following(), undoable=False)
        )
        self.session.start(lambda: self.react([GameEvent.DEALT]))

    def on_press(self, event: Event) -> None:
        """Taps, clicks, Enter and Space all arrive as a click."""
        if cell := cell_of(event):
            self.react(self.session.game.press(cell))

    def on_key(self, event: Event) -> None:
        if (direction := arrow(event)) and not self.session.game.won:
            event.preventDefault()
            here = cell_of(event)
            there = step(here, direction) if here else CELLS[0]
            if there in CELLS:
                view.lantern(there).focus()

    def react(self, events: list[GameEvent]) -> None:
        """Whatever happens ends here, to be saved and drawn."""
        if events:
            self.session.save()
            view.draw(self.session.game)
            self.won.show(self.session.game.won)


def cell_of(event: Event) -> Cell | None:
    button = closest(event, "[data-row]")
    return (int(button.dataset.row), int(button.dataset.column)) if button else None


App()
ready()
