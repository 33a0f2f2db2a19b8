"""Dialogs that take focus and give it back."""

from collections.abc import Callable

from quadrille.browser._ffi import js
from quadrille.browser._taps import taps
from quadrille.browser.page import Event, by_id, listen, main_element

__all__ = ["Dialog"]


class Dialog:
    """The `<dialog>` whose id is `name`. It follows the game's state.

    With `on_dismiss` it is modal and Escape calls that. Without, the page around stays usable.
    """

    def __init__(self, name: str, on_dismiss: Callable[[], None] | None = None) -> None:
        self._element = by_id(name)
        self._on_dismiss = on_dismiss
        self._opener = js.document.body
        self._taps = taps()
        if on_dismiss:
            listen(self._element, "cancel", self._cancel)

    def show(self, wanted: bool) -> None:
        """Open or close it, unless it already is so."""
        if wanted and not self._element.open:
            self._open()
        elif self._element.open and not wanted:
            self._close()

    def _open(self) -> None:
        self._taps.note_surroundings()
        self._opener = js.document.activeElement
        if self._on_dismiss:
            # Outside a modal dialog everything is inert, live regions included.
            self._element.append(by_id("notices"))
            self._element.showModal()
        else:
            self._element.show()

    def _close(self) -> None:
        self._taps.note_surroundings()
        had_focus = self._element.contains(js.document.activeElement)
        self._element.close()
        if self._on_dismiss:
            main_element().append(by_id("notices"))
        if had_focus:
            self._opener.focus()
            if js.document.activeElement != self._opener or self._opener == js.document.body:
                main_element().focus()

    def _cancel(self, event: Event) -> None:
        event.preventDefault()
        if self._on_dismiss:
            self._on_dismiss()
        # A browser may close the dialog regardless, so it must be left in order now.
        self.show(False)
