"""What every game needs around its rules: resume, links, sharing, undo and other tabs."""

from collections.abc import Callable
from typing import Generic, Protocol, TypeVar

import js

from quadrille.browser import notices
from quadrille.browser.page import Event, by_id, listen, on_click
from quadrille.browser.storage import LocalStorage
from quadrille.saves import Fields, Save, Slot, Trouble
from quadrille.seeds import BadLink, Link, fresh_seed, parse_link

__all__ = ["Playable", "Session"]


class Playable(Protocol):
    """`seed` and `level` name the board on screen."""

    @property
    def seed(self) -> int: ...
    @property
    def level(self) -> int: ...
    def to_save(self) -> Save: ...


G = TypeVar("G", bound=Playable)
T = TypeVar("T")


def _was_navigated_to() -> bool:
    """As opposed to reloaded, restored, or reached with the back button."""
    return any(entry.type == "navigate" for entry in js.performance.getEntriesByType("navigation"))


class Session(Generic[G]):
    """Holds the current `game`: the saved one, or else `deal(seed, level)`.

    Always reach it as `session.game`. A restart, an undo or another tab replaces the object.
    """

    def __init__(
        self,
        deal: Callable[[int, int], G],
        restore: Callable[[Fields], G],
        *,
        levels: int = 1,
        version: int = 1,
    ) -> None:
        self._deal = deal
        self._restore = restore
        self._levels = levels
        self._version = version
        self._told: set[Trouble] = set()
        self._show: Callable[[], None] = lambda: None
        self._link = self._read_link()
        self._slot = self.slot("game", restore)
        saved = self._slot.load()
        self.game = saved or self.deal()
        self._is_new = saved is None
        # A linked game may have moved on to other boards. A reload resumes it, but following
        # the link anew must show the link's board, so the other one becomes an undo.
        has_moved_on = saved and self._link and self._link.seed not in (None, saved.seed)
        if has_moved_on and _was_navigated_to():
            self._offer_back(self.game)
            self.game = self.deal()

    @property
    def is_linked(self) -> bool:
        return self._link is not None

    def deal(self) -> G:
        """A new game: the link's board if there is one, or else level 1 from a fresh seed."""
        seed, level = self._link or (None, None)
        return self._deal(fresh_seed() if seed is None else seed, level or 1)

    def start(self, show: Callable[[], None]) -> None:
        """Call `show` now, and again whenever `game` is replaced."""
        self._show = show
        js.document.querySelector(
            "main"
        ).inert = False  # a resumed dialog must be able to take focus
        by_id("own-game").hidden = not self.is_linked
        on_click("share", self._share)
        listen(js.window, "storage", self._follow_other_tabs)
        listen(js.window, "pageshow", self._follow_other_tabs)
        if self._is_new:
            self.save()
        show()

    def save(self) -> None:
        self._slot.save(self.game.to_save())

    def restart(self, game: G, *, undoable: bool) -> None:
        """Play `game` instead. Pass `undoable` when the old one held real progress."""
        if undoable:
            self._offer_back(self.game)
        notices.clear_toast()
        self.game = game
        self.save()
        self._show()

    def slot(self, name: str, restore: Callable[[Fields], T], *, shared: bool = False) -> Slot[T]:
        """A further place to save in. A linked game gets its own, unless it is `shared`."""
        # Many sites share one github.io origin, so the key starts with this game's folder.
        folder = js.location.pathname.removesuffix("index.html")
        key = f"quadrille:{folder}:{name}"
        if self._link and not shared:
            key += ":link:" + ":".join("any" if n is None else str(n) for n in self._link)
        return Slot(LocalStorage(), key, self._version, restore, self._tell_once)

    def _offer_back(self, game: G) -> None:
        before = Fields(game.to_save(), self._version)
        notices.offer_undo(lambda: self.restart(self._restore(before), undoable=False))

    def _read_link(self) -> Link | None:
        try:
            return parse_link(js.location.search, self._levels)
        except BadLink:
            notices.notify("bad_link")
            return None

    def _tell_once(self, trouble: Trouble) -> None:
        if trouble not in self._told:
            self._told.add(trouble)
            notices.notify(trouble)

    def _follow_other_tabs(self, _event: Event) -> None:
        """Keep up with other tabs, so that a stale one never saves over their progress."""
        if not self._slot.changed_elsewhere():
            return
        if game := self._slot.load():
            notices.withdraw_undo()
            self.game = game
            self._show()

    def _share(self) -> None:
        address = js.URL.new(js.location.href)
        address.hash = ""
        address.search = f"seed={self.game.seed}"
        if self._levels > 1:
            address.search += f"&level={self.game.level}"
        link: str = address.href
        if clipboard := getattr(js.navigator, "clipboard", None):
            clipboard.writeText(link).then(
                lambda _: notices.notify("link_copied"),
                lambda _: notices.notify("copy_link", link),
            )
        else:
            notices.notify("copy_link", link)
