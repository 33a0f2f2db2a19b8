"""Wires the rules to the page, the player, the speakers and the saves."""

import js

from games.echo import sounds, view
from games.echo.cues import cues_of
from games.echo.keys import letter_direction
from games.echo.rules import Game, Phase
from games.echo.run import Event
from games.echo.scene import Scene
from games.echo.settings import Settings
from quadrille.browser import page
from quadrille.browser.audio import Synth, Tone
from quadrille.browser.controls import Steering, arrow, is_shortcut, on_leave, on_press
from quadrille.browser.dialogs import Dialog
from quadrille.browser.notices import announce
from quadrille.browser.page import by_id, listen, on_click, ready
from quadrille.browser.session import Session
from quadrille.browser.timing import FrameLoop
from quadrille.grid import Direction
from quadrille.levels import ECHO_LEVELS


def show_game() -> None:
    synth.silence()
    if session.game.phase is Phase.PLAYING:
        scene.enter(session.game.run)
        view.introduce(session.game)
    show_phase()


def show_phase() -> None:
    game = session.game
    view.draw_panels(game)
    by_id("menu").hidden = game.phase is not Phase.MENU
    for phase, panel in panels.items():
        panel.show(game.phase is phase)
    steering.release_all()
    if game.phase is Phase.PLAYING:
        by_id("field").focus(preventScroll=True)
        frames.wake()


def frame(ms: float) -> bool:
    react(session.game.tick(ms))
    hud.draw(session.game)
    scene.draw()
    return session.game.phase is Phase.PLAYING


def sound(*tones: Tone) -> None:
    if not settings.muted:
        synth.play(*tones)


def react(events: list[Event]) -> None:
    for event in events:
        if event is Event.PINGED:
            cues = cues_of(session.game.run)
            view.describe(cues)
            if settings.directional:
                synth.silence()  # the last ping's cues no longer hold
                sound(*sounds.directional(cues))
            sound(*sounds.PING)
        elif event is Event.BUMPED:
            announce("Mur.")
            if settings.directional:
                sound(*sounds.BUMP)
        elif event is Event.TIRED:
            announce("Énergie insuffisante.")
        else:
            synth.silence()
            sound(*(sounds.VICTORY if event is Event.ESCAPED else sounds.CAUGHT))
            session.save()
            show_phase()


def key_direction(event: page.Event) -> Direction | None:
    if is_shortcut(event) or session.game.phase is Phase.MENU:
        return None
    return arrow(event) or letter_direction(event.key, event.code)


def on_key(event: page.Event) -> None:
    phase = session.game.phase
    if event.key not in (" ", "Escape") or is_shortcut(event) or phase is Phase.MENU:
        return
    is_press = event.type == "keydown" and not event.repeat
    if event.key == " ":
        # From the first level on Space is the game's, so a late ping cannot press a button.
        event.preventDefault()
        if is_press:
            ping()
    elif is_press:
        (play if phase is Phase.PAUSED else pause)()


def ping() -> None:
    react(session.game.ping())


def pause() -> None:
    if session.game.phase is Phase.PLAYING:
        session.game.pause()
        synth.silence()
        show_phase()


def play() -> None:
    synth.wake()
    is_starting = session.game.phase is Phase.MENU
    session.game.play()
    (show_game if is_starting else show_phase)()


def begin() -> None:
    if session.game.has_advanced:
        session.restart(session.deal(), undoable=True)
    play()


def go_on() -> None:
    session.restart(session.game.following(), undoable=False)


def change_settings(changed: Settings) -> None:
    global settings
    settings = changed
    settings_slot.save(settings.to_save())
    view.draw_settings(*settings)
    synth.silence()


session = Session(Game, Game.from_save, levels=len(ECHO_LEVELS))
if session.is_linked and not session.game.has_advanced:
    session.game = session.deal()  # after a defeat, the link still opens its own maze
settings_slot = session.slot("settings", Settings.from_save, shared=True)
settings = settings_slot.load() or Settings()
synth, scene, hud = Synth(), Scene(), view.Hud()
frames = FrameLoop(frame)
panels = {Phase.PAUSED: Dialog("paused"), Phase.WON: Dialog("won"), Phase.LOST: Dialog("lost")}
help_panel = Dialog("help", on_dismiss=lambda: None)
steering = Steering(
    by_id("pad"),
    lambda direction: react(session.game.press(direction)),
    lambda direction: session.game.run.release(direction),
    key_direction,
)

listen(js.document, "click", lambda _: synth.wake())
listen(js.window, "keydown", on_key)
listen(js.window, "keyup", on_key)
on_press(by_id("ping"), ping)
on_leave(pause)
on_click("pause", pause)
on_click("begin", begin)
on_click("continue", play)
on_click("resume", play)
on_click("next", go_on)
on_click("again", go_on)
on_click("open-help", lambda: help_panel.show(True))
on_click("close-help", lambda: help_panel.show(False))
on_click("mute", lambda: change_settings(settings._replace(muted=not settings.muted)))
on_click(
    "directional", lambda: change_settings(settings._replace(directional=not settings.directional))
)
view.draw_settings(*settings)
session.start(show_game)
ready()
