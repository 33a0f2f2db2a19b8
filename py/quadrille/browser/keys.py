"""Which keys are down."""

from collections.abc import Callable, Mapping

from quadrille.browser._ffi import js
from quadrille.browser.controls import COMMAND, is_shortcut, is_typing, on_all_released
from quadrille.browser.page import Event, add_listener, listen, run_handler

__all__ = ["HeldKeys"]


class HeldKeys:
    """Ask it `"Space" in keys`, by a key's `code`, or by its `key` in any letter case.

    Make it at start-up. Keys are let go when the player leaves, and those typed into a field
    do not count. A key that has been asked about no longer scrolls the page.

    `on_press` maps a key's name to an action, which is called once as that key goes down. Use it
    for a tap, which may be over between two steps.
    """

    def __init__(self, on_press: Mapping[str, Callable[[], object]] | None = None) -> None:
        self._actions = {name.lower(): action for name, action in (on_press or {}).items()}
        self._held: dict[str, set[str]] = {}  # its names, by code
        self._asked: set[str] = set()
        listen(js.window, "keydown", self._down)
        add_listener(js.window, "keyup", self._up, capture=True)
        on_all_released(self._held.clear)

    def __contains__(self, name: str) -> bool:
        self._asked.add(name.lower())
        return any(name.lower() in names for names in self._held.values())

    def __bool__(self) -> bool:
        return bool(self._held)

    def _up(self, event: Event) -> None:
        if event.key == COMMAND:
            self._held.clear()
        self._held.pop(event.code, None)

    def _down(self, event: Event) -> None:
        if event.key == COMMAND:
            self._held.clear()
        if is_shortcut(event) or is_typing():
            return
        names = self._held.setdefault(event.code, {event.code.lower(), event.key.lower()})
        presses_a_button = event.key in (" ", "Enter") and js.document.activeElement.matches(
            "a, button"
        )
        if names & self._asked and not presses_a_button:
            event.preventDefault()
        if not event.repeat:
            for name in names & self._actions.keys():
                run_handler(self._actions[name])
