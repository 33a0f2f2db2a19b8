"""Wires the rules to the page, the player and the saves."""

import js

from games.chaukhana import view
from games.chaukhana.rules import Game, GameEvent
from quadrille.browser.controls import arrow, on_leave, on_swipe
from quadrille.browser.dialogs import Dialog
from quadrille.browser.page import Element, Event, by_id, closest, listen, on_click, ready
from quadrille.browser.session import Session
from quadrille.browser.timing import Stopwatch, Timer
from quadrille.grid import Direction
from quadrille.seeds import fresh_seed


class App:
    def __init__(self) -> None:
        self.session = Session(
            lambda seed, _level: Game(seed),
            Game.from_save,
            summary=view.summary,
            progress=Game.progress,
            under_way=Game.is_under_way,
            shareable=lambda game: game.shuffled,
            clock="elapsed_ms",
        )
        self.best = self.session.record("best", lambda save: save.integer("ms"), best=min)
        self.stopwatch = Stopwatch()
        self.timed_game: Game | None = None
        self.timer = Timer(lambda: self.react(self.session.game.tick(self.stopwatch.lap())))
        self.victory = Dialog(
            "victory", lambda: self.react(self.game_now().dismiss_victory()), tap_outside=True
        )
        by_id("no-record").hidden = not self.session.is_linked

        on_swipe(by_id("board"), "[data-place]", self.on_swipe)
        listen(by_id("board"), "click", self.on_tap)
        listen(js.window, "keydown", self.on_key)
        on_click("shuffle", lambda: self.restart(Game(fresh_seed())))
        on_click("again", lambda: self.restart(Game(fresh_seed())))
        on_click("reset", lambda: self.restart(Game(self.session.game.seed, shuffled=False)))
        on_leave(lambda: self.react(self.game_now().leave()))
        self.session.start(lambda: self.react([GameEvent.DEALT]))

    def game_now(self) -> Game:
        """The game, with its clock brought up to date."""
        self.session.game.tick(self.stopwatch.lap())
        return self.session.game

    def on_swipe(self, button: Element, direction: Direction) -> None:
        self.react(self.game_now().swipe(int(button.dataset.place), direction))

    def on_tap(self, event: Event) -> None:
        if button := closest(event, "[data-place]"):
            self.react(self.game_now().tap(int(button.dataset.place)))

    def on_key(self, event: Event) -> None:
        direction = None if event.repeat else arrow(event)
        if direction and (events := self.game_now().push(direction)):
            event.preventDefault()
            self.react(events)

    def restart(self, game: Game) -> None:
        self.game_now()
        self.session.restart(game)

    def react(self, events: list[GameEvent]) -> None:
        game = self.session.game
        if game is not self.timed_game:
            self.timed_game = game
            self.stopwatch.lap()  # the time until now belonged to another game
        if {GameEvent.SLID, GameEvent.LEFT_PAGE, GameEvent.DISMISSED}.intersection(events):
            self.session.save()
        if GameEvent.SLID in events or GameEvent.DEALT in events:
            if game.record_ms is not None:
                self.best.save({"ms": game.record_ms})
            view.draw_board(game)
            view.describe(game)
        view.draw_numbers(game, self.best.load())
        self.victory.show(game.celebrating)
        if game.next_change_ms is None:
            self.timer.cancel()
        else:
            self.timer.start(game.next_change_ms + 1)


App()
ready()
