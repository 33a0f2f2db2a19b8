"""The board of the day, on the page: its first win, and the ending in daily.html."""

from collections.abc import Callable

from quadrille.browser._ffi import js
from quadrille.browser.dialogs import Dialog
from quadrille.browser.notices import messages, phrase
from quadrille.browser.page import by_id, listen, on_click, set_text
from quadrille.browser.timing import Timer
from quadrille.saves.daily import DailyResults, Win
from quadrille.saves.slots import Slot

DAY_MS = 86_400_000


def _today() -> int:
    """By the player's own date."""
    return int(js.Date.now() - js.Date.new().getTimezoneOffset() * 60_000) // DAY_MS


class DailyBoard:
    """`on_close` is called when the player closes the ending of a board that is still won."""

    def __init__(self, day: int, record: Slot[DailyResults], on_close: Callable[[], None]) -> None:
        self._day, self._record, self._on_close = day, record, on_close
        self._date = js.Date.new(day * DAY_MS).toISOString().partition("T")[0]
        self._result: str | None = None  # of the game on screen, once it is won
        self._dialog = Dialog("shell-daily", on_dismiss=self._close)
        self._open_soon = Timer(lambda: self._dialog.show(True))  # after the game has drawn
        set_text("shell-daily-date", self._date)
        on_click("shell-daily-again", self._close)
        for kind in ("keydown", "keyup"):  # the game behind must not hear them
            listen(by_id("shell-daily"), kind, lambda event: event.stopPropagation())

    @property
    def title(self) -> str:
        return f"{phrase('daily')} · {self._date}"

    @property
    def first_result(self) -> str | None:
        return self._results().wins.get(self._day, Win()).result or self._result

    def share_text(self) -> str:
        result = self.first_result
        return f"{js.document.title} {self._date} · {result}" if result else ""

    def draw(self, result: str | None) -> None:
        """`result` is None unless the game on screen is this board, and won."""
        was_won, self._result = self._result is not None, result
        if result is not None and not was_won:
            messages().clear_toast()
            self._store(result)
            self._fill()
            if place := js.document.querySelector("[data-daily-result]"):
                place.append(by_id("shell-daily-result"))
            else:
                self._open_soon.start(0)
        elif was_won and result is None:
            self._open_soon.cancel()
            self._dialog.show(False)
            by_id("shell-daily-won").after(by_id("shell-daily-result"))

    def show_first_win(self) -> None:
        self._fill()
        self._dialog.show(True)

    def _results(self) -> DailyResults:
        return self._record.load() or DailyResults({})

    def _store(self, result: str) -> None:
        """A day either way allows for a game that ran past midnight, and a friend's time zone."""
        if abs(self._day - _today()) <= 1 and self._day not in self._results().wins:
            win = Win(int(js.Date.now()), result)
            self._record.save(DailyResults({self._day: win}).to_save())

    def _fill(self) -> None:
        results, first = self._results(), self.first_result or ""
        streak = results.streak(max(self._day, _today())) if self._day in results.wins else 0
        words = phrase("streak" if streak > 1 else "streak_one").replace("{count}", str(streak))
        set_text("shell-daily-streak", words if streak else "")
        set_text("shell-daily-first", first)
        by_id("shell-daily-replayed").hidden = self._result in (None, first)

    def _close(self) -> None:
        self._dialog.show(False)
        if self._result is not None:
            self._on_close()
