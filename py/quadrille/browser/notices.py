"""Telling the player things: toasts for everyone, announcements for screen readers."""

from collections.abc import Callable
from functools import cache

from quadrille.browser._ffi import js
from quadrille.browser._message_position import move_into_view
from quadrille.browser._taps import tap_guard
from quadrille.browser.page import Element, by_id, listen, main_element, on_click, set_text
from quadrille.browser.timing import Timer

__all__ = ["announce", "toast"]

TOAST_MS = 2_600
NOTICE_MS = 9_000
UNDO_MS = 15_000


@cache
def _status() -> Element:
    return by_id("status")


def announce(text: str) -> None:
    """Say `text` to screen readers only."""
    status = _status()
    # A live region stays silent unless its text changes.
    status.textContent = text + "\xa0" if status.textContent == text else text


def toast(text: str) -> None:
    """Show a game's short message for a moment."""
    messages().toast(text)


def phrase(name: str) -> str:
    """One of the site's own phrases (see phrases.toml), in the page's language."""
    return by_id("notices").getAttribute(f"data-{name}") or ""


def place_messages() -> None:
    """Last in the page, or before what is marked `data-after-messages`: so Tab finds Undo soon."""
    if follower := js.document.querySelector("[data-after-messages]"):
        follower.before(by_id("notices"))
    else:
        main_element().append(by_id("notices"))


class Messages:
    """Toasts, the site's notices and the offer to undo.

    They share one place, which each game keeps clear of play, so only the newest shows.
    """

    def __init__(self) -> None:
        self._showing: list[str] = []  # element ids, the newest last
        self._undo: Callable[[], None] | None = None
        self._toast_timer = Timer(self.clear_toast)
        self._notice_timer = Timer(self._next_notice)
        self._undo_timer = Timer(self._expire_undo)
        place_messages()
        for kind in ("scroll", "resize"):
            listen(js.window, kind, lambda _: self._move_into_view())
        on_click("undo-button", self._take_undo)
        on_click("undo-dismiss", self.withdraw_undo)

    def toast(self, text: str) -> None:
        self._set_showing("toast", True)
        by_id("toast").textContent = text
        self._toast_timer.start(TOAST_MS)
        self._move_into_view()

    def clear_toast(self) -> None:
        set_text("toast", "")
        self._set_showing("toast", False)

    def notify(self, name: str, link: str = "", ms: float = NOTICE_MS) -> None:
        """Notices that are still waiting show again after this one."""
        line = js.document.createElement("p")
        line.textContent = phrase(name)
        if link:
            address = js.document.createElement("span")
            address.className, address.textContent = "link", f" {link}"
            line.append(address)
        self.withdraw(name)
        line.dataset.name = name
        self._set_showing("notice", True)
        by_id("notice").prepend(line)
        self._notice_timer.start(ms)
        self._move_into_view()

    def withdraw(self, name: str) -> None:
        """Take back a notice that no longer holds."""
        for line in list(by_id("notice").children):
            if line.dataset.name == name:
                line.remove()
        if not by_id("notice").firstElementChild:
            self._set_showing("notice", False)

    def offer_undo(self, undo: Callable[[], None]) -> None:
        tap_guard().remember_targets()
        self._undo = undo
        self._set_showing("undo", True)
        by_id("undo").hidden = False
        self._undo_timer.start(UNDO_MS)
        self._move_into_view()

    def put_undo_next(self) -> None:
        """In the order of Tab, unless the game has a use for focus."""
        if self._undo and js.document.activeElement == main_element():
            by_id("notices").focus(preventScroll=True)

    def withdraw_undo(self) -> None:
        if self._undo is None:
            return
        tap_guard().remember_targets()
        self._undo = None
        if by_id("notices").contains(js.document.activeElement):
            main_element().focus(preventScroll=True)
        by_id("undo").hidden = True
        self._set_showing("undo", False)

    def _next_notice(self) -> None:
        if line := by_id("notice").firstElementChild:
            line.remove()
        if by_id("notice").firstElementChild:
            self._notice_timer.start(NOTICE_MS)
        else:
            self._set_showing("notice", False)

    def _take_undo(self) -> None:
        undo = self._undo
        self.withdraw_undo()
        if undo:
            undo()

    def _expire_undo(self) -> None:
        if by_id("undo").matches(":focus-within"):
            self._undo_timer.start(UNDO_MS)
        else:
            self.withdraw_undo()

    def _set_showing(self, name: str, is_showing: bool) -> None:
        self._showing = [other for other in self._showing if other != name]
        if is_showing:
            self._showing.append(name)
        by_id("notices").dataset.newest = self._showing[-1] if self._showing else ""
        self._move_into_view()

    def _move_into_view(self) -> None:
        if newest := by_id("notices").getAttribute("data-newest"):
            move_into_view(by_id(newest))


messages = cache(Messages)
