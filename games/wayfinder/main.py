"""Wires the rules to the page, the player and the saves."""

from games.wayfinder import view
from games.wayfinder.rules import Event, Game
from games.wayfinder.scene import Scene
from quadrille.browser.canvas import on_resize
from quadrille.browser.controls import Steering
from quadrille.browser.dialogs import Dialog
from quadrille.browser.page import by_id, on_click, ready
from quadrille.browser.session import Session
from quadrille.browser.timing import FrameLoop
from quadrille.grid import Direction
from quadrille.levels import WAYFINDER_LEVELS
from quadrille.seeds import fresh_seed


def show_level() -> None:
    scene.enter(session.game)
    view.level_banner(session.game)
    show_step()


def show_step() -> None:
    view.draw_hud(session.game)
    view.describe(session.game)
    completion.show(session.game.completed)
    frames.wake()


def react(event: Event | None) -> None:
    if event is None:
        return
    if event is not Event.BLOCKED:
        session.save()
    if event is Event.KEY_FOUND:
        view.key_banner()
    if event is Event.LEVEL_BEGAN:
        show_level()
    else:
        show_step()


def press(direction: Direction) -> None:
    react(session.game.press(direction))


def frame(ms: float) -> bool:
    react(session.game.tick(ms))
    return scene.draw(session.game, ms) or session.game.walker.busy


def restart() -> None:
    session.restart(Game(fresh_seed()), undoable=session.game.has_progress)


def resized() -> None:
    scene.fit()
    scene.draw(session.game, 0)


session = Session(Game, Game.from_save, levels=WAYFINDER_LEVELS)
scene = Scene()
frames = FrameLoop(frame)
completion = Dialog("completion")

Steering(by_id("pad"), press, lambda direction: session.game.release(direction))
on_click("restart", restart)
on_click("again", restart)
on_resize(by_id("hud"), resized)
session.start(show_level)
ready()
