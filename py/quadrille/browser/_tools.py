"""The row of tools in tools.html: sharing, earlier games, and the mark for failed saves."""

from collections.abc import Callable

from quadrille.browser._ffi import js
from quadrille.browser.dialogs import Dialog
from quadrille.browser.notices import TOAST_MS, messages
from quadrille.browser.page import Event, by_id, closest, listen, matches_media, on_click
from quadrille.saves import Trouble


class ShareButton:
    def __init__(self, query: Callable[[], str]) -> None:
        self._query = query
        self._button = by_id("share")
        self._drawn: tuple[bool, bool] | None = None
        # A copy's own address, on a disk or in a frame, is of no use to anybody else.
        self._page = getattr(self._button.dataset, "published", js.location.href)
        on_click("share", self._share)

    def draw(self, *, has_seed: bool, is_dealt: bool) -> None:
        if self._drawn != (has_seed, is_dealt):  # every save asks
            self._drawn = has_seed, is_dealt
            self._button.hidden = not (has_seed and self._page)
            self._button.disabled = not is_dealt

    def _share(self) -> None:
        address = js.URL.new(self._page)
        address.hash, address.search = "", self._query()
        link: str = address.href
        if matches_media("(pointer: coarse)") and hasattr(js.navigator, "share"):
            js.navigator.share(title=js.document.title, url=link).then(
                lambda _: None,
                lambda error: None if error.name == "AbortError" else _copy(link),
            )
        else:
            _copy(link)


def _copy(link: str) -> None:
    if clipboard := getattr(js.navigator, "clipboard", None):
        clipboard.writeText(link).then(
            lambda _: messages().notify("link_copied", ms=TOAST_MS),
            lambda _: messages().notify("copy_link", link),
        )
    else:
        messages().notify("copy_link", link)


class EarlierGames:
    """`games` gives each one's summary, when it was left, and the save to hand to `choose`."""

    def __init__(
        self, games: Callable[[], list[tuple[str, int, str]]], choose: Callable[[str], None]
    ) -> None:
        self._games = games
        self._choose = choose
        self._listed: list[str] = []
        self._dialog = Dialog("shell-earlier", on_dismiss=lambda: None)
        on_click("shell-earlier-open", self._open)
        on_click("shell-earlier-close", self.close)
        listen(by_id("shell-earlier-list"), "click", self._click)
        # The game behind must not hear keys meant for this dialog.
        listen(by_id("shell-earlier"), "keydown", lambda event: event.stopPropagation())

    def draw(self, *, has_any: bool) -> None:
        by_id("shell-earlier-open").hidden = not has_any

    def close(self) -> None:
        self._dialog.show(False)

    def _open(self) -> None:
        js.dispatchEvent(js.Event.new("game-interrupted"))
        games, language = self._games(), js.document.documentElement.lang
        self._listed = [text for _, _, text in games]
        rows = by_id("shell-earlier-list")
        rows.replaceChildren()
        for number, (summary, left_ms, _) in enumerate(games):
            button, title, when = map(js.document.createElement, ("button", "b", "small"))
            button.value, title.textContent = number, summary
            when.textContent = js.Date.new(left_ms).toLocaleString(
                language, dateStyle="medium", timeStyle="short"
            )
            button.append(title, " ", when)
            rows.append(button)
        self._dialog.show(True)

    def _click(self, event: Event) -> None:
        if button := closest(event, "button"):
            self._choose(self._listed[int(button.value)])


class SaveMark:
    """Says what is wrong once, and then shows for as long as any slot cannot save."""

    def __init__(self) -> None:
        self._failing: set[str] = set()  # keys
        self._told: set[Trouble] = set()

    def report(self, key: str, trouble: Trouble) -> None:
        if trouble not in self._told:
            self._told.add(trouble)
            messages().notify(trouble)
        if trouble != "unreadable_save":
            self._failing.add(key)
            by_id("shell-unsaved").hidden = False

    def saved(self, key: str) -> None:
        if self._failing == {key}:
            self._told.clear()
            by_id("shell-unsaved").hidden = True
        self._failing.discard(key)
