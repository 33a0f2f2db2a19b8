"""Making a press act once, on what the player saw, and even beside another finger."""

from functools import cache
from math import dist
from typing import NamedTuple

from quadrille.browser._ffi import js
from quadrille.browser._fingers import Fingers
from quadrille.browser.page import Element, Event, add_listener, closest

SECOND_TAP_MS = 700
SAME_SPOT_PX = 24
STAYED_PUT_PX = 6  # a pressed button sinks a little
CONTROLS = "button, a, input, label, summary"
PRESSED_BY_KEY = "button, a, summary, [type=button], [type=submit], [type=checkbox]"
HELD_CONTROLS = ".pad, [data-direction], [data-on-press]"  # these act as a finger lands


class _Tap(NamedTuple):
    spot: tuple[float, float]
    ms: float

    @staticmethod
    def of(event: Event) -> "_Tap":
        return _Tap((event.clientX, event.clientY), event.timeStamp)


class _Thing(NamedTuple):
    element: Element
    value: object  # one button may stand for different squares in turn
    corner: tuple[float, float]

    @staticmethod
    def of(hit: Element) -> "_Thing":
        element = hit.closest(CONTROLS) or hit
        box = element.getBoundingClientRect()
        return _Thing(element, element.getAttribute("value"), (box.left, box.top))

    def is_still(self, other: "_Thing") -> bool:
        return self[:2] == other[:2] and dist(self.corner, other.corner) <= STAYED_PUT_PX


class Taps:
    """Sees every tap before the game does."""

    def __init__(self) -> None:
        self.is_stray = False  # whether the press under way is on something that has just arrived
        self._pressed_ms = 0.0
        self._last: _Tap | None = None
        self._was_there: list[_Thing] | None = None  # around the last tap, before things moved
        self.fingers = Fingers()
        self._stood_in_ms: float | None = None
        add_listener(js.window, "pointerdown", self._down, capture=True)
        add_listener(js.window, "pointermove", self._move, capture=True)
        add_listener(js.window, "pointerup", self._up, capture=True)
        add_listener(js.window, "pointercancel", self._cancel, capture=True)
        add_listener(js.window, "click", self._click, capture=True)
        add_listener(js.window, "keydown", _ignore_repeats, capture=True)

    def note_surroundings(self) -> None:
        if self._last is None or self._was_there is not None:
            return
        (x, y), around = self._last.spot, (-SAME_SPOT_PX, 0, SAME_SPOT_PX)
        hits = [js.document.elementFromPoint(x + a, y + b) for a in around for b in around]
        self._was_there = [
            _Thing.of(hit) for n, hit in enumerate(hits) if hit and hit not in hits[:n]
        ]

    def _is_on_newcomer(self, event: Event) -> bool:
        if self._last is None or self._was_there is None:
            return False
        is_soon = self._pressed_ms - self._last.ms <= SECOND_TAP_MS
        if not is_soon or dist(_Tap.of(event).spot, self._last.spot) > SAME_SPOT_PX:
            return False
        return not any(map(_Thing.of(event.target).is_still, self._was_there))

    def _down(self, event: Event) -> None:
        tap = _Tap.of(event)
        self._pressed_ms, self._stood_in_ms = tap.ms, None
        self.is_stray = self._is_on_newcomer(event)
        if not self.is_stray:
            self._last, self._was_there = tap, None
        if event.pointerType == "touch":
            steers = closest(event, HELD_CONTROLS) is not None
            self.fingers.land(event.pointerId, tap.spot, is_first=event.isPrimary, steers=steers)
        else:
            self.fingers.forget()

    def _move(self, event: Event) -> None:
        if self.fingers.could_pan:
            self.fingers.move(event.pointerId, (event.clientX, event.clientY))

    def _up(self, event: Event) -> None:
        """Browsers make no click for a finger that shared the screen, so this does."""
        end = _Tap.of(event)
        has_tapped = self.fingers.lift(event.pointerId, end.spot)
        if has_tapped and (control := closest(event, "a, button:not(:disabled)")):
            x, y = end.spot
            details = {"bubbles": True, "cancelable": True, "detail": 1}
            self._stood_in_ms = None
            control.dispatchEvent(js.MouseEvent.new("click", clientX=x, clientY=y, **details))
            self._stood_in_ms = end.ms

    def _cancel(self, event: Event) -> None:
        self.fingers.lose(event.pointerId)

    def _click(self, event: Event) -> None:
        if not event.detail:  # from a key
            return
        tap = _Tap.of(event)
        is_repeat = self._stood_in_ms is not None and tap.ms - self._stood_in_ms < SECOND_TAP_MS
        if tap.ms - self._pressed_ms > 2 * SECOND_TAP_MS:  # a screen reader's, with no press
            self.is_stray, self._pressed_ms = False, tap.ms
        if is_repeat or self.is_stray or self._is_on_newcomer(event):
            event.preventDefault()
            event.stopImmediatePropagation()
        else:
            self._last, self._was_there = tap, None


def _ignore_repeats(event: Event) -> None:
    """A held key would press whatever gets focus next, or dismiss each dialog that opens."""
    if not event.repeat:
        return
    key = event.key
    if key == "Escape" or (key in ("Enter", " ") and closest(event, PRESSED_BY_KEY)):
        event.preventDefault()


taps = cache(Taps)
