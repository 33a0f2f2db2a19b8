"""Making a press act once, on what the player saw, and even beside another finger."""

from functools import cache
from math import dist
from typing import NamedTuple

from quadrille.browser._ffi import js
from quadrille.browser._touches import Touches
from quadrille.browser.page import Element, Event, add_listener, closest

SECOND_TAP_MS = 700
SAME_SPOT_PX = 24
SAME_PLACE_PX = 6  # a pressed button sinks a little
CONTROLS = "button, a, input, label, summary"
PRESSED_BY_KEY = "button, a, summary, [type=button], [type=submit], [type=checkbox]"
HELD_CONTROLS = ".pad, [data-direction], [data-on-press]"  # these act as a finger lands


class _Tap(NamedTuple):
    point: tuple[float, float]
    ms: float

    @staticmethod
    def of(event: Event) -> "_Tap":
        return _Tap((event.clientX, event.clientY), event.timeStamp)


class _Target(NamedTuple):
    element: Element
    value: object  # one button may stand for different squares in turn
    corner: tuple[float, float]

    @staticmethod
    def of(hit: Element) -> "_Target":
        element = hit.closest(CONTROLS) or hit
        box = element.getBoundingClientRect()
        return _Target(element, element.getAttribute("value"), (box.left, box.top))

    def is_same(self, other: "_Target") -> bool:
        return self[:2] == other[:2] and dist(self.corner, other.corner) <= SAME_PLACE_PX


class TapGuard:
    """Sees every tap before the game does."""

    def __init__(self) -> None:
        self.is_accidental = (
            False  # whether the press under way is on something that has just arrived
        )
        self._pressed_ms = 0.0
        self._last: _Tap | None = None
        self._old_targets: list[_Target] | None = None  # around the last tap, before things moved
        self.touches = Touches()
        self._synthetic_click_ms: float | None = None
        add_listener(js.window, "pointerdown", self._down, capture=True)
        add_listener(js.window, "pointermove", self._move, capture=True)
        add_listener(js.window, "pointerup", self._up, capture=True)
        add_listener(js.window, "pointercancel", self._cancel, capture=True)
        add_listener(js.window, "click", self._click, capture=True)
        add_listener(js.window, "keydown", _ignore_repeats, capture=True)

    def remember_targets(self) -> None:
        if self._last is None or self._old_targets is not None:
            return
        (x, y), around = self._last.point, (-SAME_SPOT_PX, 0, SAME_SPOT_PX)
        hits = [js.document.elementFromPoint(x + a, y + b) for a in around for b in around]
        self._old_targets = [
            _Target.of(hit) for n, hit in enumerate(hits) if hit and hit not in hits[:n]
        ]

    def _is_on_new_target(self, event: Event) -> bool:
        if self._last is None or self._old_targets is None:
            return False
        is_soon = self._pressed_ms - self._last.ms <= SECOND_TAP_MS
        if not is_soon or dist(_Tap.of(event).point, self._last.point) > SAME_SPOT_PX:
            return False
        return not any(map(_Target.of(event.target).is_same, self._old_targets))

    def _down(self, event: Event) -> None:
        tap = _Tap.of(event)
        self._pressed_ms, self._synthetic_click_ms = tap.ms, None
        self.is_accidental = self._is_on_new_target(event)
        if not self.is_accidental:
            self._last, self._old_targets = tap, None
        if event.pointerType == "touch":
            steers = closest(event, HELD_CONTROLS) is not None
            self.touches.down(event.pointerId, tap.point, is_first=event.isPrimary, steers=steers)
        else:
            self.touches.reset()

    def _move(self, event: Event) -> None:
        if self.touches.could_pan:
            self.touches.move(event.pointerId, (event.clientX, event.clientY))

    def _up(self, event: Event) -> None:
        """Browsers make no click for a finger that shared the screen, so this does."""
        end = _Tap.of(event)
        has_tapped = self.touches.up(event.pointerId, end.point)
        if has_tapped and (control := closest(event, "a, button:not(:disabled)")):
            x, y = end.point
            details = {"bubbles": True, "cancelable": True, "detail": 1}
            self._synthetic_click_ms = None
            control.dispatchEvent(js.MouseEvent.new("click", clientX=x, clientY=y, **details))
            self._synthetic_click_ms = end.ms

    def _cancel(self, event: Event) -> None:
        self.touches.cancel(event.pointerId)

    def _click(self, event: Event) -> None:
        if not event.detail:  # from a key
            return
        tap = _Tap.of(event)
        is_repeat = (
            self._synthetic_click_ms is not None
            and tap.ms - self._synthetic_click_ms < SECOND_TAP_MS
        )
        if tap.ms - self._pressed_ms > 2 * SECOND_TAP_MS:  # a screen reader's, with no press
            self.is_accidental, self._pressed_ms = False, tap.ms
        if is_repeat or self.is_accidental or self._is_on_new_target(event):
            event.preventDefault()
            event.stopImmediatePropagation()
        else:
            self._last, self._old_targets = tap, None


def _ignore_repeats(event: Event) -> None:
    """A held key would press whatever gets focus next, or dismiss each dialog that opens."""
    if not event.repeat:
        return
    key = event.key
    if key == "Escape" or (key in ("Enter", " ") and closest(event, PRESSED_BY_KEY)):
        event.preventDefault()


tap_guard = cache(TapGuard)
