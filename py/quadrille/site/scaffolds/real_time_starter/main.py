"""Wires the rules to the page, the player and the saves.

Exercises
1. In rules.py, make the lantern quicker and the rain rarer.
2. Give a lost life back for every 25 sparks.
3. Dash while Shift is down. `"Shift" in self.keys` tells you.
"""

from games.starter.rules import Game, GameEvent
from games.starter.view import View, summary
from quadrille.browser.controls import Steering
from quadrille.browser.keys import HeldKeys
from quadrille.browser.loop import StepLoop
from quadrille.browser.mute import Mute
from quadrille.browser.page import by_id, listen, on_click, ready
from quadrille.browser.session import Session
from quadrille.scores import HighScores


class App:
    def __init__(self) -> None:
        self.session = Session(Game.deal, Game.from_save, summary=summary, progress=Game.progress)
        self.scores = self.session.record("scores", HighScores.from_save, HighScores.merged)
        self.view = View(lambda: self.session.game)
        self.loop = StepLoop(self.step, self.view.draw, on_pause=self.pause)
        self.steering = Steering(None, pause=self.switch)
        self.keys = HeldKeys(on_press={"Escape": self.escape})
        Mute()
        by_id("no-record").hidden = not self.session.is_linked
        point = self.view.surface.point
        for kind in ("pointerdown", "pointermove"):
            listen(by_id("sky"), kind, lambda event: self.session.game.aim(point(event)[0]))
        on_click("play", self.switch)
        on_click("pause", self.pause)
        self.session.start(self.pause)

    def step(self, ms: float) -> None:
        self.react(self.session.game.step(ms, self.steering.held[1]))

    def pause(self) -> None:
        self.loop.stop()
        self.react([GameEvent.PAUSED])

    def escape(self) -> None:
        if not self.session.game.is_over:
            self.switch()

    def switch(self) -> None:
        if self.loop.is_running:
            return self.pause()
        if self.session.game.is_over:
            self.session.restart(self.session.deal(), undoable=False)
        self.loop.start()
        return self.react([GameEvent.STARTED])

    def react(self, events: list[GameEvent]) -> None:
        """Whatever happens ends here, to be saved, shown and heard."""
        if events:
            if self.session.game.is_over:
                self.loop.stop()
                self.scores.save(HighScores.of(self.session.game.score).to_save())
            self.session.save()
            self.view.show(events, self.scores.load(), is_playing=self.loop.is_running)


App()
ready()
