"""Wires the rules to the page, the player and the saves."""

from functools import partial

from games.cavalgo import view
from games.cavalgo.display.gestures import Gestures
from games.cavalgo.display.viewport import Stage
from games.cavalgo.rules import Event, Game
from quadrille.browser import page
from quadrille.browser.canvas import on_resize
from quadrille.browser.dialogs import Dialog
from quadrille.browser.page import by_id, listen, on_click, ready
from quadrille.browser.session import Session
from quadrille.browser.timing import FrameLoop, Stopwatch, Timer
from quadrille.levels import CAVALGO_LEVELS
from quadrille.seeds import fresh_seed


def show(events: list[Event]) -> None:
    game = session.game
    if Event.DEALT in events:
        stage.deal(game)
    if Event.JUMPED in events:
        stage.jumped()
    if game.asking is None:
        question.show(False)  # first, so that focus is back on the board when its buttons change
    stage.draw_live_squares()
    view.draw(game)
    question.show(game.asking is not None)
    view.report(game, events)
    if game.adviser.thinking:
        thinking.wake()
    if {Event.DEALT, Event.WON, Event.WRONG_ANSWER}.intersection(events):
        stopwatch.lap()
        wait()


def react(events: list[Event]) -> None:
    if events:
        session.save()
        show(events)


def wait() -> None:
    if (pending := session.game.pending_ms) is None:
        alarm.cancel()
    else:
        alarm.start(pending)


def wake() -> None:
    react(session.game.tick(stopwatch.lap()))
    wait()


def think(_ms: float) -> bool:
    react(session.game.think())
    return session.game.adviser.thinking


def answer(choice: int, click: page.Event) -> None:
    if click.detail <= 1:  # a double click on the tile must not answer its question
        react(session.game.answer(choice))


def cancel_question() -> None:
    session.game.cancel_question()
    show([])


def take_back() -> None:
    square = session.game.board.knight
    if events := session.game.take_back():
        stage.took_back(square)
        react(events)


def advise() -> None:
    stage.follow()
    react(session.game.ask_advice())


def switch_aid() -> None:
    session.game.switch_aid()
    session.save()
    show([])


def new_campaign() -> None:
    session.restart(session.game.new_campaign(fresh_seed()), undoable=session.game.has_progress)
    stage.bring_into_view()


def restart_board() -> None:
    game = session.game
    if game.can_restart_board:
        session.restart(game.restarted_board(), undoable=game.turned_count > 1)


session = Session(Game, Game.from_save, levels=CAVALGO_LEVELS)
if session.is_linked:
    session.game.start()
stage = Stage()
question = Dialog("question", cancel_question)
stopwatch = Stopwatch()
alarm = Timer(wake)
thinking = FrameLoop(think)

Gestures(stage, lambda square: react(session.game.choose(square)))
on_click("new-game", new_campaign)
on_click("restart", restart_board)
on_click("overview", stage.switch_view)
on_click("aid", switch_aid)
on_click("advise", advise)
on_click("back", take_back)
on_click("cancel", cancel_question)
for choice in range(3):
    listen(by_id(f"answer-{choice}"), "click", partial(answer, choice))
session.start(lambda: show([Event.DEALT]))
on_resize(by_id("viewport"), stage.resize)
if session.game.started:
    stage.bring_into_view()
ready()
