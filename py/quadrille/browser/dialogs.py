"""Dialogs that take focus and give it back."""

from collections.abc import Callable

from quadrille.browser._ffi import js
from quadrille.browser._taps import tap_guard
from quadrille.browser.notices import place_messages
from quadrille.browser.page import Event, by_id, listen, main_element

__all__ = ["Dialog"]


class Dialog:
    """The `<dialog>` whose id is `name`. It follows the game's state.

    With `on_dismiss` it is modal and Escape calls that, as does a tap outside it if `tap_outside`.
    Without, the page around stays usable.
    """

    def __init__(
        self, name: str, on_dismiss: Callable[[], None] | None = None, *, tap_outside: bool = False
    ) -> None:
        self._element = by_id(name)
        self._on_dismiss = on_dismiss
        self._opener = js.document.body
        self._tap_guard = tap_guard()
        self._was_pressed_outside = False
        if on_dismiss:
            listen(self._element, "cancel", self._cancel)
        if on_dismiss and tap_outside:
            listen(self._element, "pointerdown", self._press)
            listen(self._element, "click", self._click)

    def show(self, wanted: bool) -> None:
        """Open or close it, unless it already is so."""
        if wanted and not self._element.open:
            self._open()
        elif self._element.open and not wanted:
            self._close()

    def _open(self) -> None:
        self._tap_guard.remember_targets()
        self._opener, self._was_pressed_outside = js.document.activeElement, False
        if not self._on_dismiss:
            self._element.show()
            return
        # Outside a modal dialog everything is inert, live regions included.
        messages = by_id("notices")
        self._element.append(messages)
        self._element.showModal()
        if messages.getAttribute("data-newest"):  # or the buttons would shift as it goes
            messages.setAttribute("data-keeps-room", "")
            messages.style.minHeight = f"{messages.offsetHeight}px"

    def _close(self) -> None:
        self._tap_guard.remember_targets()
        had_focus = self._element.contains(js.document.activeElement)
        self._element.close()
        if self._on_dismiss:
            messages = by_id("notices")
            messages.removeAttribute("data-keeps-room")
            messages.style.minHeight = ""
            place_messages()
        if had_focus:
            self._opener.focus()
            if js.document.activeElement != self._opener or self._opener == js.document.body:
                main_element().focus()

    def _is_outside(self, event: Event) -> bool:
        box = self._element.getBoundingClientRect()
        is_within = (
            box.left <= event.clientX <= box.right and box.top <= event.clientY <= box.bottom
        )
        return event.target == self._element and not is_within

    def _press(self, event: Event) -> None:
        """A drag that only ends outside, or a press from before it opened, is no dismissal."""
        self._was_pressed_outside = self._is_outside(event)

    def _click(self, event: Event) -> None:
        if self._was_pressed_outside and self._is_outside(event):
            self._cancel(event)

    def _cancel(self, event: Event) -> None:
        event.preventDefault()
        if self._on_dismiss:
            self._on_dismiss()
        # A browser may close the dialog regardless, so it must be left in order now.
        self.show(False)
