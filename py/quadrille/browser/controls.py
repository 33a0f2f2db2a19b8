"""Directions from keys, an on-screen pad, swipes and gamepads."""

from collections.abc import Callable

from quadrille.browser._ffi import js
from quadrille.browser._gamepad import Gamepads
from quadrille.browser._taps import tap_guard
from quadrille.browser.page import Element, Event, add_listener, closest, listen, run_handler
from quadrille.grid import DOWN, LEFT, RIGHT, UP, Direction

__all__ = ["Steering", "arrow", "guard_taps", "is_shortcut", "on_leave", "on_press", "on_swipe"]

SWIPE_PX = 14
COMMAND = "Meta"  # macOS reports no other release while it is down

_ARROWS = {"ArrowUp": UP, "ArrowRight": RIGHT, "ArrowDown": DOWN, "ArrowLeft": LEFT}
_PAD = {"up": UP, "right": RIGHT, "down": DOWN, "left": LEFT}
_FIELDS = ":read-write, textarea, select, [type=range], [type=radio]"  # they use the arrows
# These take the keyboard from a page, which need not lose focus.
_INTERRUPTIONS = ("contextmenu", "dragstart", "beforeprint", "fullscreenchange", "compositionstart")


def is_shortcut(event: Event) -> bool:
    """Whether a key event belongs to the browser, as Alt+Left and Ctrl+S do."""
    return bool(event.ctrlKey or event.metaKey or event.altKey)


def is_typing() -> bool:
    return bool(js.document.activeElement.matches(_FIELDS))


def arrow(event: Event) -> Direction | None:
    """The way that a key event's arrow points. None for any other key, and in a text field."""
    direction = _ARROWS.get(event.key)
    return direction if direction and not (is_shortcut(event) or is_typing()) else None


def on_leave(action: Callable[[], object]) -> None:
    """Call `action` when the page loses focus, is hidden or is left, or Earlier games opens."""
    listen(js.window, "game-interrupted", lambda _: action())
    listen(js.window, "blur", lambda _: action())
    listen(js.window, "pagehide", lambda _: action())
    listen(js.document, "visibilitychange", lambda _: action() if js.document.hidden else None)


def on_all_released(action: Callable[[], object]) -> None:
    """Wherever a browser may not report the release of a key."""

    def interrupt(event: Event) -> None:
        if not event.defaultPrevented:
            action()

    for kind in _INTERRUPTIONS:
        listen(js.window, kind, interrupt)
    on_leave(action)


def guard_taps() -> None:
    """Call this just before moving things, so that a quick second tap misses what arrives.

    It lasts 0.7 s and covers only the spot last tapped. Dialogs and restarts do it themselves.
    """
    tap_guard().remember_targets()


def on_press(button: Element, action: Callable[[], object]) -> None:
    """Act as a finger lands, not as it lifts, and leave focus where it is."""
    pressed, guard = False, tap_guard()

    def down(_event: Event) -> None:
        nonlocal pressed
        pressed = True
        if not guard.is_accidental:
            run_handler(action)

    def click(event: Event) -> None:
        nonlocal pressed
        if not (pressed and event.detail):  # Enter and screen readers click without pressing
            run_handler(action)
        pressed = False

    button.toggleAttribute("data-on-press", True)
    listen(button, "pointerdown", down)
    listen(button, "click", click)
    listen(button, "mousedown", lambda event: event.preventDefault())


def prevent_fling(event: Event) -> None:
    if event.touches.length == 1:  # Chromium swallows the tap that follows a fling
        event.preventDefault()


def on_swipe(area: Element, selector: str, action: Callable[[Element, Direction], object]) -> None:
    """Report drags that start on a `selector` child of `area`, and keep them from being clicks."""
    starts: dict[int, tuple[Element, float, float]] = {}
    swiped, touches = False, tap_guard().touches

    def down(event: Event) -> None:
        nonlocal swiped
        swiped = False
        if element := closest(event, selector):
            starts[event.pointerId] = element, event.clientX, event.clientY

    def move(event: Event) -> None:
        nonlocal swiped
        if event.pointerId not in starts:
            return
        element, x, y = starts[event.pointerId]
        across, along = event.clientX - x, event.clientY - y
        if max(abs(across), abs(along)) >= SWIPE_PX:
            del starts[event.pointerId]
            swiped = True
            if touches.is_multi_touch:  # it is half of a pinch
                return
            if abs(across) > abs(along):
                run_handler(action, element, RIGHT if across > 0 else LEFT)
            else:
                run_handler(action, element, DOWN if along > 0 else UP)

    def click(event: Event) -> None:
        if swiped and event.detail:  # clicks from a keyboard have no detail
            event.stopImmediatePropagation()

    listen(area, "touchmove", prevent_fling)
    listen(area, "pointerdown", down)
    listen(area, "pointermove", move)
    listen(area, "click", click)
    for end in ("pointerup", "pointercancel"):
        listen(js.window, end, lambda event: starts.pop(event.pointerId, None))


class Steering:
    """Reports directions as they are pressed and released, from keys, a pad and gamepads.

    `pad` may be None. Its buttons carry `data-direction="up"` and so on. A thumb may slide between
    them, and the one under it has the class `held`. A held key is reported once, not repeated, and
    keys are left to a text field that has focus. A gamepad's first button calls `act`, and its
    Start calls `pause`. While a dialog or an element marked `data-menu` shows, the gamepad works
    its buttons instead.
    """

    def __init__(
        self,
        pad: Element | None,
        press: Callable[[Direction], None] = lambda _: None,
        release: Callable[[Direction], None] = lambda _: None,
        key_direction: Callable[[Event], Direction | None] = arrow,
        *,
        act: Callable[[], None] = lambda: None,
        pause: Callable[[], None] = lambda: None,
    ) -> None:
        self._press = press
        self._release = release
        self._key_direction = key_direction
        self._button_classes = {
            direction: button.classList
            for name, direction in _PAD.items()
            if pad and (button := pad.querySelector(f'[data-direction="{name}"]'))
        }
        self._tap_guard = tap_guard()
        self._held: dict[str | int, Direction] = {}  # by key code or pointer id
        self._pointer_pressed = False
        listen(js.window, "keydown", self._key_down)
        # Captured, so that no element can stop it on its way.
        add_listener(js.window, "keyup", self._key_up, capture=True)
        on_all_released(self.release_all)
        Gamepads(self._hold, self._release_source, act, pause)
        if pad:
            self._listen_to_pad(pad)

    @property
    def held(self) -> Direction:
        """Where all that is held points now: (rows down, columns right), each −1, 0 or 1."""
        ways = set(self._held.values())
        return sum(down for down, _ in ways), sum(across for _, across in ways)

    def _listen_to_pad(self, pad: Element) -> None:
        def lift(event: Event) -> None:
            self._release_source(event.pointerId)

        listen(pad, "pointerdown", self._pointer_down)
        listen(pad, "pointermove", self._pointer_move)
        listen(pad, "click", self._click)
        for unwanted in ("contextmenu", "mousedown", "touchmove"):  # a menu, focus, a fling
            listen(pad, unwanted, lambda event: event.preventDefault())
        for end in ("pointerup", "pointercancel"):
            add_listener(js.window, end, lift, capture=True)
        listen(pad, "pointerleave", lift)  # a frame does not hear a mouse that has left it

    def release_all(self) -> None:
        """Let go of every direction, as when a dialog opens."""
        for source in list(self._held):
            self._release_source(source)

    def _hold(self, source: str | int, direction: Direction) -> None:
        self._release_source(source)
        self._held[source] = direction
        self._highlight(direction, True)
        self._press(direction)

    def _release_source(self, source: str | int) -> None:
        direction = self._held.pop(source, None)
        if direction and direction not in self._held.values():
            self._highlight(direction, False)
            self._release(direction)

    def _highlight(self, direction: Direction, is_held: bool) -> None:
        if direction in self._button_classes:
            self._button_classes[direction].toggle("held", is_held)

    def _key_down(self, event: Event) -> None:
        if direction := self._key_direction(event):
            if self._key_direction is arrow or not is_typing():  # which has asked already
                event.preventDefault()
                if not event.repeat:
                    self._hold(event.code, direction)
        elif event.key == COMMAND:
            self.release_all()

    def _key_up(self, event: Event) -> None:
        if event.key == COMMAND:
            self.release_all()
        self._release_source(event.code)

    def _pointer_down(self, event: Event) -> None:
        is_meant = event.button == 0 and not self._tap_guard.is_accidental
        if is_meant and (direction := self._direction_of(event.target)):
            self._pointer_pressed = True
            self._hold(event.pointerId, direction)

    def _pointer_move(self, event: Event) -> None:
        # While another of a mouse's buttons is down, this is the only sign of a release.
        if not event.buttons & 1:
            self._release_source(event.pointerId)
        elif held := self._held.get(event.pointerId):
            hit = js.document.elementFromPoint(event.clientX, event.clientY)
            under = self._direction_of(hit) if hit else None
            if under and under != held:
                self._hold(event.pointerId, under)

    def _click(self, event: Event) -> None:
        """Enter and screen readers click without pressing."""
        counted = self._pointer_pressed and event.detail
        self._pointer_pressed = False
        if not counted and (direction := self._direction_of(event.target)):
            self._hold("click", direction)
            self._release_source("click")

    @staticmethod
    def _direction_of(element: Element) -> Direction | None:
        button = element.closest("[data-direction]")
        return _PAD[button.dataset.direction] if button else None
