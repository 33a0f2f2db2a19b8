"""Wires the rules to the page, the player and the saves."""

from games.wayfinder import view
from games.wayfinder.rules import Game, GameEvent
from games.wayfinder.scene import Scene
from quadrille.browser.canvas import on_canvas_loss, on_resize
from quadrille.browser.controls import Steering
from quadrille.browser.dialogs import Dialog
from quadrille.browser.page import by_id, on_click, ready
from quadrille.browser.session import Session
from quadrille.browser.timing import FrameLoop
from quadrille.levels import WAYFINDER_LEVELS
from quadrille.seeds import fresh_seed


class App:
    def __init__(self) -> None:
        self.session = Session(
            Game,
            Game.from_save,
            levels=WAYFINDER_LEVELS,
            summary=view.summary,
            progress=Game.progress,
            under_way=lambda game: not game.completed,
        )
        self.scene = Scene()
        self.frames = FrameLoop(self.frame)
        self.completion = Dialog("completion")

        Steering(
            by_id("pad"),
            press=lambda direction: self.react(self.session.game.press(direction)),
            release=lambda direction: self.react(self.session.game.release(direction)),
        )
        on_click("restart", lambda: self.session.restart(Game(fresh_seed())))
        on_click("again", lambda: self.session.restart(Game(fresh_seed())))
        on_resize(by_id("hud"), self.refit)
        on_canvas_loss(self.repaint)
        self.session.start(lambda: self.react([GameEvent.DEALT]))

    def frame(self, ms: float) -> bool:
        self.react(self.session.game.tick(ms))
        return self.scene.draw(self.session.game, ms) or self.session.game.walker.busy

    def refit(self) -> None:
        self.scene.fit()
        self.scene.draw(self.session.game, 0)

    def repaint(self) -> None:
        self.scene.enter(self.session.game)
        self.refit()

    def react(self, events: list[GameEvent]) -> None:
        if not events:
            return
        self.session.save()
        game = self.session.game
        if GameEvent.DEALT in events:
            self.scene.enter(game)
            view.level_banner(game)
        if GameEvent.KEY_FOUND in events:
            view.key_banner()
        view.draw_hud(game)
        view.describe(game)
        self.completion.show(game.completed)
        self.frames.wake()


App()
ready()
