"""Gamepads, which have to be asked each frame. Nothing runs while none is connected."""

from collections.abc import Callable
from time import monotonic
from typing import Any

from quadrille.browser._ffi import JsException, js
from quadrille.browser._gamepad_axes import ACTION, D_PAD, START, Axes
from quadrille.browser.page import Element, listen
from quadrille.browser.timing import FrameLoop
from quadrille.grid import Direction

# A late press, meant for the game, must not answer the dialog that has just opened.
LATE_PRESS_SECONDS = 0.7


class Gamepads:
    def __init__(
        self,
        hold: Callable[[str, Direction], None],
        release: Callable[[str], None],
        act: Callable[[], None],
        pause: Callable[[], None],
    ) -> None:
        self._hold, self._release, self._act, self._pause = hold, release, act, pause
        self._down: set[int] = set()
        self._axes: dict[int, Axes] = {}  # by the device's place in the browser's list
        self._acted_at = -LATE_PRESS_SECONDS
        self._frames = FrameLoop(self._poll)
        listen(js.window, "gamepadconnected", lambda _: self._frames.wake())
        # Another device may get its place before the next frame.
        listen(js.window, "gamepaddisconnected", lambda _: self._axes.clear())
        if _connected():  # while the game was loading
            self._frames.wake()

    def _poll(self, _ms: float) -> bool:
        pads = _connected()
        self._axes = {place: self._axes.get(place) or Axes() for place in pads}
        pressed = [_pressed(pad, self._axes[place]) for place, pad in pads.items()]
        before, self._down = self._down, set[int]().union(*pressed)
        for number in sorted(before - self._down):
            self._release(f"gamepad {number}")
        for number in sorted(self._down - before):
            self._press(number)
        return bool(pads)

    def _press(self, number: int) -> None:
        if number == START:
            self._pause()
        elif choices := _menu_buttons():
            self._choose(choices, number)
        elif number == ACTION:
            self._acted_at = monotonic()
            self._act()
        else:
            self._hold(f"gamepad {number}", D_PAD[number])

    def _choose(self, choices: list[Element], number: int) -> None:
        focused = js.document.activeElement
        at = choices.index(focused) if focused in choices else None
        if number in D_PAD:
            choices[0 if at is None else (at + sum(D_PAD[number])) % len(choices)].focus(
                focusVisible=True
            )
        elif monotonic() - self._acted_at > LATE_PRESS_SECONDS:
            choices[at or 0].click()


def _connected() -> dict[int, Any]:
    try:
        return {n: pad for n, pad in enumerate(js.navigator.getGamepads()) if pad and pad.connected}
    except (JsException, AttributeError):  # a frame or plain HTTP may forbid them
        return {}


def _pressed(pad: Any, axes: Axes) -> set[int]:
    """By the standard layout's numbers. An axis counts as the D-pad."""
    buttons, is_standard = pad.buttons, pad.mapping == "standard"
    tilted = axes.directions(list(pad.axes), is_standard=is_standard)
    trusted = (ACTION, START, *D_PAD) if is_standard else ()
    numbers = {n for n in trusted if n < len(buttons) and buttons[n].pressed}
    return numbers | {n for n, direction in D_PAD.items() if direction in tilted}


def _menu_buttons() -> list[Element]:
    """The buttons of the dialog or menu that is in front, if one is."""
    for selector in ("dialog:modal", "dialog[open], [data-menu]:not([hidden])"):
        if panel := js.document.querySelector(selector):
            buttons = panel.querySelectorAll("button:not(:disabled, #notices *)")
            return [button for button in buttons if button.offsetWidth]
    return []
