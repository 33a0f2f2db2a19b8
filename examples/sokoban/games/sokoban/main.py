"""Wires the rules to the page, the player and the saves."""

import js

from games.sokoban import view
from games.sokoban.rules import Game, GameEvent
from quadrille.browser.canvas import on_canvas_loss
from quadrille.browser.controls import Steering, is_shortcut
from quadrille.browser.dialogs import Dialog
from quadrille.browser.page import Event, by_id, listen, on_click, ready
from quadrille.browser.session import Session
from quadrille.grid import Direction


class App:
    def __init__(self) -> None:
        self.session = Session(
            lambda seed, level: Game(),  # nothing here is left to chance
            Game.from_save,
            summary=view.summary,
            progress=Game.progress,
            finished=lambda game: game.finished,
        )
        self.won = Dialog("won")

        # One press is one step, so letting go needs no answer.
        Steering(by_id("pad"), press=self.move, release=lambda _: None, act=self.undo)
        listen(js.window, "keydown", self.on_key)
        on_click("step-back", self.undo)
        on_click("restart", self.restart)
        on_click("next", self.carry_on)
        on_canvas_loss(lambda: view.paint(self.session.game))
        self.session.start(lambda: self.react([GameEvent.DEALT]))

    def move(self, direction: Direction) -> None:
        self.react(self.session.game.move(direction))

    def undo(self) -> None:
        self.react(self.session.game.undo())

    def restart(self) -> None:
        if self.session.game.steps:
            self.session.restart(Game(self.session.game.level))

    def carry_on(self) -> None:
        self.session.restart(self.session.game.following(), undoable=False)

    def on_key(self, event: Event) -> None:
        action = {"z": self.undo, "r": self.restart}.get(event.key.lower())
        if action and not is_shortcut(event):  # Ctrl+R must still reload
            action()

    def react(self, events: list[GameEvent]) -> None:
        """Whatever happens ends here, to be saved and drawn."""
        if events:
            self.session.save()
            view.draw(self.session.game)
            view.tell(self.session.game, events)
            self.won.show(self.session.game.won)


App()
ready()
