"""Wires the rules to the page, the player and the saves."""

import js

from games.chaukhana import view
from games.chaukhana.rules import Game, Slid
from quadrille.browser.controls import arrow, on_leave, on_swipe
from quadrille.browser.dialogs import Dialog
from quadrille.browser.page import Event, by_id, closest, listen, on_click, ready
from quadrille.browser.session import Session
from quadrille.browser.timing import Stopwatch, Timer
from quadrille.seeds import fresh_seed


def refresh() -> None:
    """Let the time that has passed take effect, then sleep until the display must change."""
    game = session.game
    game.tick(stopwatch.lap())
    view.draw_numbers(game, best_ms)
    victory.show(game.celebrating)
    if game.next_change_ms is None:
        alarm.cancel()
    else:
        alarm.start(game.next_change_ms + 1)


def show() -> None:
    stopwatch.lap()
    view.draw_board(session.game)
    view.describe(session.game)
    update_best()


def update_best() -> None:
    global best_ms
    # Read it afresh: another tab may have set a better one.
    best_ms = min((ms for ms in (best_ms, record.load()) if ms is not None), default=None)
    if session.game.beats(best_ms):
        best_ms = int(session.game.elapsed_ms)
    if best_ms is not None and best_ms != record.load():
        record.save({"ms": best_ms})
    refresh()


def current() -> Game:
    session.game.tick(stopwatch.lap())
    return session.game


def moved(slid: Slid | None) -> bool:
    if slid:
        session.save()
        view.draw_board(session.game)
        view.describe(session.game, slid)
        update_best()
    return slid is not None


def on_tap(event: Event) -> None:
    if button := closest(event, "[data-place]"):
        moved(current().tap(int(button.dataset.place)))


def on_key(event: Event) -> None:
    if (direction := arrow(event)) and moved(current().push(direction)):
        event.preventDefault()


def restart(game: Game) -> None:
    session.restart(game, undoable=current().running)


def dismiss_victory() -> None:
    session.game.dismiss_victory()
    refresh()


def save_the_time() -> None:
    if current().running:
        session.save()


session = Session(lambda seed, _level: Game(seed), Game.from_save)
record = session.slot("best", lambda save: save.integer("ms"))
best_ms: int | None = None
stopwatch = Stopwatch()
alarm = Timer(refresh)
victory = Dialog("victory", dismiss_victory)

on_swipe(
    by_id("board"),
    "[data-place]",
    lambda button, direction: moved(current().swipe(int(button.dataset.place), direction)),
)
listen(by_id("board"), "click", on_tap)
listen(js.window, "keydown", on_key)
on_click("shuffle", lambda: restart(Game(fresh_seed())))
on_click("again", lambda: restart(Game(fresh_seed())))
on_click("reset", lambda: restart(Game(session.game.seed, shuffled=False)))
on_leave(save_the_time)
session.start(show)
ready()
