"""Telling the player things: toasts for everyone, announcements for screen readers."""

from collections.abc import Callable

import js

from quadrille.browser.page import by_id, on_click, set_text
from quadrille.browser.timing import Timer

__all__ = ["announce", "toast"]

TOAST_MS = 2_600
NOTICE_MS = 9_000
UNDO_MS = 15_000

_undo: Callable[[], None] | None = None


def announce(text: str) -> None:
    """Say `text` to screen readers only."""
    status = by_id("status")
    # A live region stays silent unless its text changes.
    status.textContent = text + "\xa0" if status.textContent == text else text


def toast(text: str) -> None:
    """Show a game's short message for a moment."""
    by_id("toast").textContent = text
    _toast_timer.start(TOAST_MS)


def clear_toast() -> None:
    set_text("toast", "")


def notify(phrase: str, link: str = "") -> None:
    """Show one of the site's own phrases (see phrases.toml), in the page's language."""
    line = js.document.createElement("p")
    line.textContent = f"{by_id('notices').getAttribute('data-' + phrase)} {link}".strip()
    line.className = "link" if link else ""  # a link must be selectable
    notice = by_id("notice")
    if line.textContent not in notice.textContent:
        notice.append(line)
    _notice_timer.start(NOTICE_MS)


def offer_undo(undo: Callable[[], None]) -> None:
    global _undo
    _undo = undo
    by_id("undo").hidden = False
    _undo_timer.start(UNDO_MS)


def withdraw_undo() -> None:
    global _undo
    _undo = None
    if by_id("undo").contains(js.document.activeElement):
        js.document.querySelector("main").focus()
    by_id("undo").hidden = True


def _take_undo() -> None:
    undo = _undo
    withdraw_undo()
    if undo:
        undo()


def _expire_undo() -> None:
    if by_id("undo").matches(":focus-within"):
        _undo_timer.start(UNDO_MS)
    else:
        withdraw_undo()


_toast_timer = Timer(clear_toast)
_notice_timer = Timer(lambda: set_text("notice", ""))
_undo_timer = Timer(_expire_undo)
on_click("undo-button", _take_undo)
on_click("undo-dismiss", withdraw_undo)
