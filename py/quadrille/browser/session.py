"""What every game needs around its rules: resume, links, earlier games and other tabs."""

from collections.abc import Callable
from functools import partial
from typing import Any, Generic, Protocol, TypeVar

from quadrille._links import BadLink, Link, parse_link
from quadrille._slots import GameSlot, RecordSlot, summary_in
from quadrille.browser._ffi import js
from quadrille.browser._taps import taps
from quadrille.browser._tools import EarlierGames, SaveMark, ShareButton
from quadrille.browser.notices import messages, phrase
from quadrille.browser.page import by_id, listen, main_element
from quadrille.browser.storage import LocalStorage
from quadrille.browser.timing import Timer
from quadrille.saves import MAX_SAVE_LENGTH, Fields, Save, Slot, encode
from quadrille.seeds import fresh_seed

__all__ = ["Playable", "Session"]


class _Savable(Protocol):
    def to_save(self) -> Save:
        """The whole state, for `from_save` to read back."""


class Playable(_Savable, Protocol):
    """A game that can be shared: `seed` and `level` name the board on screen.

    A game with only `to_save` works too, and has no Share button.
    """

    @property
    def seed(self) -> int:
        """What the board was dealt from."""

    @property
    def level(self) -> int:
        """From 1."""


G = TypeVar("G", bound=_Savable)
T = TypeVar("T")


class Session(Generic[G]):
    """Holds the current `game`: the saved one, or else `deal(seed, level)`.

    Always reach it as `session.game`. A restart, an undo or another tab replaces the object.
    `restore` makes a game from a save, `levels` is the highest level that a link may name, and
    `version` is the format of new saves. The rest are optional functions of a game:

    - `summary`: one line for the hub and for Earlier games, such as "Level 57".
    - `progress`: how far it got, as a number. 0 means that there is nothing to lose.
    - `under_way`: False once its board is finished or reset, so that its link deals it anew.
    - `shareable`: False while the board on screen is not the one that its seed deals.
    - `join_link(game, seed, level)`: called on each game that is played under a link.
    """

    def __init__(
        self,
        deal: Callable[[int, int], G],
        restore: Callable[[Fields], G],
        *,
        levels: int = 1,
        version: int = 1,
        summary: Callable[[G], str] | None = None,
        progress: Callable[[G], float] | None = None,
        under_way: Callable[[G], bool] = lambda _: True,
        shareable: Callable[[G], bool] = lambda _: True,
        join_link: Callable[[G, int | None, int], None] = lambda *_: None,
    ) -> None:
        self._deal = deal
        self._levels = levels
        self._version = version
        self._summary = summary or self._guess_summary
        self._progress = progress or self._guess_progress
        self._under_way = under_way
        self._shareable = shareable
        self._join_link = join_link
        self._show: Callable[[], None] = lambda: None
        self._untouched = ""  # the save of a game as it was dealt
        self._undo_progress = 0.0
        self._mark = SaveMark()
        self._share = ShareButton(self._query)
        self._earlier = EarlierGames(self._list_earlier, self._bring_back)
        self._catch_up_soon = Timer(self._catch_up)
        self._link = self._read_link()
        # Many sites share one origin, so keys start with the game's folder. An export, whose
        # address changes with each upload, names a lasting one.
        folder = js.location.pathname.removesuffix("index.html")
        self._folder = getattr(js.document.documentElement.dataset, "saves", folder)
        self._slot: GameSlot[G] = self._make_slot(GameSlot, "game", restore, self._link)
        self._open()

    @property
    def is_linked(self) -> bool:
        """Whether the address names a board. Such a game has saves of its own."""
        return self._link is not None

    def deal(self) -> G:
        """A new game: the link's board if there is one, or else level 1 from a fresh seed."""
        seed, level = self._link or (None, None)
        game = self._deal(fresh_seed() if seed is None else seed, level or 1)
        self._untouched = encode(game.to_save(), self._version)
        return game

    def start(self, show: Callable[[], None]) -> None:
        """Call `show` now, and again whenever `game` is replaced."""
        self._show = show
        main_element().inert = False  # a resumed dialog must be able to take focus
        by_id("own-game").hidden = not self.is_linked
        for kind in ("storage", "pageshow"):
            listen(js.window, kind, lambda _: self._catch_up())
        listen(js.document, "visibilitychange", lambda _: self._catch_up())
        if self._needs_saving:
            self.save()
        self._draw_tools()
        show()

    def save(self) -> None:
        """Store the game. If another tab has moved on, this one follows it instead."""
        self._store()
        self._draw_share()

    def restart(self, game: G, *, undoable: bool | None = None) -> None:
        """Play `game` instead. The old one becomes an earlier game if it had any progress.

        `undoable` overrules that. Pass False when `game` only carries on from the old one.
        When the old one is kept, the player is told so and offered Undo.
        """
        is_kept = self._progress(self.game) > 0 if undoable is None else undoable
        if undoable is not False:
            self._untouched = encode(game.to_save(), self._version)
            self._leave_button()
        self._replace(game, keep=is_kept, offer=is_kept)

    def slot(self, name: str, restore: Callable[[Fields], T], *, shared: bool = False) -> Slot[T]:
        """A further place to save in. A linked game gets its own, unless it is `shared`."""
        slot: Slot[T] = self._make_slot(Slot, name, restore, None if shared else self._link)
        return slot

    def record(
        self, name: str, restore: Callable[[Fields], T], best: Callable[[T, T], T]
    ) -> Slot[T]:
        """A slot that only improves: of two values it keeps `best(a, b)`, such as `min`.

        That holds between tabs and for backups. A linked game can read it but not set it.
        """
        record: RecordSlot[T] = self._make_slot(RecordSlot, name, restore, None)
        record.best, record.is_read_only = best, self.is_linked
        return record

    # Opening

    def _read_link(self) -> Link | None:
        try:
            return parse_link(js.location.search, self._levels)
        except BadLink:
            messages().notify("bad_link")
            return None

    def _make_slot(self, kind: Any, name: str, restore: object, link: Link | None) -> Any:
        key = f"quadrille:{self._folder}:{name}"
        if link:
            key += ":link:" + ":".join("any" if n is None else str(n) for n in link)
        report, saved = partial(self._mark.report, key), partial(self._mark.saved, key)
        return kind(LocalStorage(), key, self._version, restore, report, saved)

    def _open(self) -> None:
        self._slot.recover(_now())
        saved = self._load()
        self._adopt(self.deal() if saved is None else saved)
        self._stored_progress = self._progress(self.game)
        self._needs_saving = saved is None or summary_in(self._slot.text) is None
        self._take_restored()
        if saved is not None and self._has_left_link() and _was_navigated_to():
            self.restart(self.deal(), undoable=self._progress(self.game) > 0)

    def _load(self) -> G | None:
        game = self._slot.load()
        if game is not None and summary_in(self._slot.text) == "":
            self._untouched = encode(game.to_save(), self._version)
        return game

    def _has_left_link(self) -> bool:
        if self._link is None:
            return False
        seed, level = self._link
        is_same_seed = seed is None or getattr(self.game, "seed", seed) == seed
        is_same_level = level is None or getattr(self.game, "level", level) == level
        return not (is_same_seed and is_same_level and self._under_way(self.game))

    # Replacing the game. Each way goes through `_replace`.

    def _adopt(self, game: G) -> None:
        self.game = game
        if self._link:
            self._join_link(game, self._link.seed, self._link.level or 1)

    def _replace(self, game: G, *, keep: bool, offer: bool = False) -> bool:
        """Whether the new game is stored."""
        taps().note_surroundings()
        if self._slot.is_behind():
            self._catch_up()
            return False
        if keep:
            self._keep(offer=offer)
        messages().clear_toast()
        self._adopt(game)
        is_stored = self._store()
        if offer:  # bringing a game back or restoring one drops none
            self._slot.prune(self._progress)
        self._draw_tools()
        self._show()
        return is_stored

    def _keep(self, *, offer: bool = False) -> None:
        text, progress = self._text(), self._progress(self.game)
        self._slot.keep(text, _now())
        # A second restart in a row leaves Undo pointing at the game that matters.
        if offer and (progress >= self._undo_progress or not messages().offers_undo):
            self._undo_progress = progress
            messages().offer_undo(partial(self._bring_back, text))

    def _bring_back(self, text: str) -> None:
        self._earlier.close()
        messages().withdraw_undo()
        game = next((one.value for one in self._slot.earlier() if one.text == text), None)
        if game is None or self._slot.is_behind():
            self._catch_up()
            return
        self._slot.forget(text, stored_too=False)
        if self._replace(game, keep=self._progress(self.game) > 0):
            self._slot.forget(text, stored_too=True)
            self._draw_tools()

    def _take_restored(self) -> None:
        for restored in self._slot.restored():
            game = restored.value
            is_empty = summary_in(restored.text) == "" or not self._progress(game)
            is_here = game.to_save() == self.game.to_save()
            if is_empty or is_here or self._replace(game, keep=self._progress(self.game) > 0):
                self._slot.forget_restored(restored)

    def _leave_button(self) -> None:
        """Or a later Enter or Space, meant for the game, would restart it again."""
        if js.document.activeElement.matches("button:not(dialog *)"):
            main_element().focus(preventScroll=True)

    # Storing, and other tabs

    def _text(self) -> str:
        summary = self._summary(self.game) if self._progress(self.game) > 0 else ""
        return encode(self.game.to_save(), self._version, summary)

    def _store(self) -> bool:
        if is_stored := self._slot.store(self._text()):
            self._stored_progress = self._progress(self.game)
        elif self._slot.is_behind():  # asked only now, so that a good save reads storage once
            self._keep_unsaved()
            self._catch_up_soon.start(0)  # not now: the caller may be about to draw the old game
        return is_stored

    def _keep_unsaved(self) -> None:
        progress = self._progress(self.game)
        if progress not in (0, self._stored_progress) and not self._slot.holds(self._text()):
            self._stored_progress = progress
            self._keep()

    def _catch_up(self) -> None:
        if self._slot.is_behind():
            self._keep_unsaved()
            before = self._slot.text
            if (game := self._load()) is not None:
                messages().withdraw_undo()
                if before and before in self._slot.earlier_texts().values():
                    self._undo_progress = self._stored_progress
                    messages().offer_undo(partial(self._bring_back, before))
                self._adopt(game)
                self._stored_progress = self._progress(game)
                self._show()
        if not js.document.hidden:  # of several tabs, only the one in front takes a backup in
            self._take_restored()
        self._draw_tools()

    # What the tools show

    def _draw_tools(self) -> None:
        self._earlier.draw(has_any=bool(self._slot.earlier_texts()))
        self._draw_share()

    def _draw_share(self) -> None:
        has_seed = getattr(self.game, "seed", None) is not None
        self._share.draw(has_seed=has_seed, is_dealt=self._shareable(self.game))

    def _list_earlier(self) -> list[tuple[str, int, str]]:
        games = reversed(self._slot.earlier())
        return [(self._summary(game), left_ms, text) for left_ms, text, game in games]

    def _query(self) -> str:
        level = f"&level={_level_of(self.game)}" if self._levels > 1 else ""
        return f"seed={getattr(self.game, 'seed', 0)}{level}"

    def _guess_summary(self, game: G) -> str:
        if self._levels > 1:
            return phrase("level").replace("{level}", str(_level_of(game)))
        return phrase("saved_game")

    def _guess_progress(self, game: G) -> float:
        """By level, and then by length, since most saves grow with play."""
        text = encode(game.to_save(), self._version)
        if text == self._untouched and _level_of(game) == 1:
            return 0
        return _level_of(game) * MAX_SAVE_LENGTH + len(text)


def _level_of(game: object) -> int:
    level = getattr(game, "level", 1)
    return max(1, level) if isinstance(level, int) else 1


def _now() -> int:
    return int(js.Date.now())


def _was_navigated_to() -> bool:
    """As opposed to reloaded, restored, or reached with the back button."""
    return any(entry.type == "navigate" for entry in js.performance.getEntriesByType("navigation"))
