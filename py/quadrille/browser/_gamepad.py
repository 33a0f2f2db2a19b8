"""Gamepads, which have to be asked each frame. Nothing runs while none is connected."""

from collections.abc import Callable
from time import monotonic
from typing import Any

from quadrille.browser._ffi import JsException, js
from quadrille.browser.page import Element, listen
from quadrille.browser.timing import FrameLoop
from quadrille.grid import DOWN, LEFT, RIGHT, UP, Direction

# The numbers of the W3C's standard layout.
ACTION, START = 0, 9
CROSS = {12: UP, 13: DOWN, 14: LEFT, 15: RIGHT}
TILT = 0.55
# A late press, meant for the game, must not answer the dialog that has just opened.
LATE_PRESS_SECONDS = 0.7


class Gamepads:
    def __init__(
        self,
        hold: Callable[[str, Direction], None],
        let_go: Callable[[str], None],
        act: Callable[[], None],
        pause: Callable[[], None],
    ) -> None:
        self._hold, self._let_go, self._act, self._pause = hold, let_go, act, pause
        self._down: set[int] = set()
        self._acted_at = -LATE_PRESS_SECONDS
        self._frames = FrameLoop(self._poll)
        listen(js.window, "gamepadconnected", lambda _: self._frames.wake())
        if _connected():  # while the game was loading
            self._frames.wake()

    def _poll(self, _ms: float) -> bool:
        pads = _connected()
        before, self._down = self._down, {number for pad in pads for number in _pressed(pad)}
        for number in sorted(before - self._down):
            self._let_go(f"gamepad {number}")
        for number in sorted(self._down - before):
            self._press(number)
        return bool(pads)

    def _press(self, number: int) -> None:
        if number == START:
            self._pause()
        elif choices := _choices():
            self._choose(choices, number)
        elif number == ACTION:
            self._acted_at = monotonic()
            self._act()
        else:
            self._hold(f"gamepad {number}", CROSS[number])

    def _choose(self, choices: list[Element], number: int) -> None:
        focused = js.document.activeElement
        at = choices.index(focused) if focused in choices else None
        if number in CROSS:
            choices[0 if at is None else (at + sum(CROSS[number])) % len(choices)].focus(
                focusVisible=True
            )
        elif monotonic() - self._acted_at > LATE_PRESS_SECONDS:
            choices[at or 0].click()


def _connected() -> list[Any]:
    try:
        return [pad for pad in js.navigator.getGamepads() if pad and pad.connected]
    except (JsException, AttributeError):  # a frame or plain HTTP may forbid them
        return []


def _pressed(pad: Any) -> set[int]:
    """The left stick counts as the cross."""
    buttons = pad.buttons
    numbers = {n for n in (ACTION, START, *CROSS) if n < len(buttons) and buttons[n].pressed}
    across, down, *_ = [*list(pad.axes), 0, 0]
    if max(abs(across), abs(down)) > TILT:
        numbers.add((14, 15)[across > 0] if abs(across) > abs(down) else (12, 13)[down > 0])
    return numbers


def _choices() -> list[Element]:
    """The buttons of the dialog or menu that is in front, if one is."""
    for selector in ("dialog:modal", "dialog[open], [data-menu]:not([hidden])"):
        if panel := js.document.querySelector(selector):
            buttons = panel.querySelectorAll("button:not(:disabled, #notices *)")
            return [button for button in buttons if button.offsetWidth]
    return []
