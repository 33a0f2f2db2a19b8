"""Every decision about a game's progress. docs/saves.md states the rules.

It is given a storage and the time, and each command answers with what happened.
"""

from collections.abc import Iterator
from typing import Any, Generic, Literal, NamedTuple

from quadrille.saves.format import BadSave, NewerSave, Trouble, encode
from quadrille.saves.hooks import G, Measures, board_of
from quadrille.saves.keys import GAME, Name
from quadrille.saves.links import Link
from quadrille.saves.slots import SideSlot
from quadrille.saves.store import Entry, ListedStorage, Shelves, StorageError

LATEST_KEPT = 5

# "behind": another tab has moved on, so call `catch_up` once the present move has been drawn.
Happened = list[Literal["replaced", "behind", "undo_offered", "undo_ended", "set_aside"]]


class Listed(NamedTuple):
    """A line of Earlier games."""

    name: Name
    summary: str
    moment: int


class _Undo(NamedTuple):
    position: str  # of the earlier game that it gives
    progress: float
    successor: str  # the position of the game that replaced it, before any move
    board: object


class Keeper(Generic[G]):
    """Holds the `game` of one tab. Call `open` first. `now` is in milliseconds since 1970."""

    game: G
    _position: str  # the game's, when it was last saved or taken up

    def __init__(
        self, measures: Measures[G], storage: ListedStorage, prefix: str, link: Link | None
    ) -> None:
        self.side_slots: dict[str, SideSlot[Any]] = {}  # by key
        self._measures, self._link = measures, link
        self._shelves = Shelves(storage, prefix, Name(GAME, link))
        self._undo: _Undo | None = None
        self._trouble: Trouble | None = None
        self._latest = 0  # the last moment of any of this game's saves
        self._is_following = False  # whether another tab has written since the last move here

    # Commands

    def open(self, now: int, *, follows_link: bool, wish: Name | None = None) -> Happened:
        """`follows_link` is False for a reload. `wish` names a save that the player has chosen."""
        shelves, happened = self._shelves, Happened()
        entries = self._survey()
        for entry in shelves.on("unreadable"):  # a later release may be able to open it
            if self._open(entry) is not None:
                shelves.add("earlier", self._moment(now), entry.text)
                shelves.remove(entry)
        stored = shelves.read()
        try:
            self._load(stored, now)
        except (BadSave, NewerSave) as error:
            self._load(None, now)
            if isinstance(error, BadSave):
                shelves.seen = stored
                happened += self._set_aside(stored or "")
            else:
                self._trouble = "newer_save"
        shelves.wanted = self._text()
        happened += self._take_restored(now)
        if wished := [entry.text for entry in entries if entry.name == wish]:
            happened += self._bring_back(self._position_in(wished[0]), now)
        elif follows_link and self._has_left_link():
            happened += self._restart(self._measures.deal(self._link), None, now)
        return happened + self._store(now)

    def save(self, now: int) -> Happened:
        position = self._measures.position(self.game.to_save())
        if position != self._position:
            self._position, self._played, self._is_following = position, self._moment(now), False
        elif self._is_following:  # only time has passed, and the other tab is counting it too
            return []
        self._shelves.wanted = self._text()
        if self._undo and self._undo.board != board_of(self.game):
            return self._end_undo() + self._store(now)
        return self._store(now)

    def restart(self, game: G, now: int, *, undoable: bool | None = None) -> Happened:
        """A tab that is behind catches up instead: the player has not seen what would be left."""
        happened = self._follow(now)
        if "replaced" not in happened:
            happened += self._restart(self._measures.joined(game, self._link), undoable, now)
        return happened + self._store(now)

    def undo(self, now: int) -> Happened:
        return self._choose(self._undo.position, now) if self._undo else []

    def bring_back(self, name: Name, now: int) -> Happened:
        """Play one of this slot's earlier games."""
        texts = [entry.text for entry in self._shelves.on("earlier") if entry.name == name]
        return self._choose(self._position_in(texts[0]), now) if texts else []

    def catch_up(self, now: int, *, is_in_front: bool) -> Happened:
        """Take in what other tabs and the hub have stored. Backups go to the tab in front."""
        happened = self._follow(now) + (self._take_restored(now) if is_in_front else [])
        if self._shelves.is_settled and self._shelves.read() is None:
            return happened  # what the player has cleared comes back only with a move
        return happened + self._store(now)

    # Questions

    @property
    def troubles(self) -> set[Trouble]:
        """Why saving does not work just now, in this slot or any beside it."""
        found = [self._trouble, *(slot.trouble for slot in self.side_slots.values())]
        return {trouble for trouble in found if trouble}

    def others(self) -> list[Listed]:
        """Every game with progress but the one on screen, the latest first."""
        return sorted(self._others(), key=lambda listed: -listed.moment)

    def has_others(self) -> bool:
        return bool(self._shelves.on("earlier")) or any(self._others())

    def is_here(self, name: Name) -> bool:
        """Whether `bring_back` can play it. If not, it opens at `name.address`."""
        return name.home == self._shelves.home

    def _others(self) -> Iterator[Listed]:
        for entry in self._shelves.entries():
            name, summary = entry.name, entry.envelope.get("summary")
            if name.shelf == "unreadable" or (self.is_here(name) and name.shelf != "earlier"):
                continue
            # Opening a game deals its board, which is too slow to do for every link ever played.
            if self.is_here(name) or not isinstance(summary, str):
                game = self._open(entry)
                counts = game is not None and (
                    self.is_here(name) or self._measures.progress_of(game, name.link) > 0
                )
                summary = self._measures.summary(game) if game is not None and counts else ""
            if summary:
                yield Listed(name, summary, entry.moment)

    # Replacing the game

    def _hold(self, game: G, played: int) -> None:
        self.game, self._played = game, played
        self._position = self._measures.position(game.to_save())

    @property
    def _start(self) -> str | None:
        return self._measures.start(self.game, self._link)

    def _load(self, text: str | None, now: int) -> None:
        """Take up the slot's `text`, or deal if it is empty. Raises BadSave or NewerSave."""
        if text is None:
            self._hold(self._measures.deal(self._link), self._moment(now))
        else:
            entry = Entry(self._shelves.home, text)
            self._hold(self._opened(entry), entry.moment)
        self._shelves.seen = self._shelves.wanted = text

    def _has_left_link(self) -> bool:
        if self._link is None or self._position == self._start:
            return False
        return not self._measures.is_on_links_board(self.game, self._link)

    def _replace(self, game: G, now: int, *, keep: bool) -> Happened:
        if keep:
            self._keep(now)
        self._hold(game, self._moment(now))
        self._shelves.wanted, self._is_following = self._text(), False
        return ["replaced"]

    def _restart(self, game: G, undoable: bool | None, now: int) -> Happened:
        left, progress = self._position_now(), self._progress()
        is_kept = progress > 0 if undoable is None else undoable
        standing = self._undo if self._undo and self._undo.successor == left else None
        happened = self._replace(game, now, keep=is_kept)
        if standing and not (is_kept and progress >= standing.progress):
            left, progress = standing.position, standing.progress
        elif not is_kept:
            return happened + self._end_undo()
        offered = self._offer(left, progress)
        if is_kept:  # or else the offer only stands, for as long as it had left
            self._drop_one()
            happened += offered
        return happened

    def _choose(self, position: str, now: int) -> Happened:
        happened = self._follow(now)
        if "replaced" not in happened:
            happened += self._bring_back(position, now)
        return happened + self._store(now)

    def _bring_back(self, position: str, now: int) -> Happened:
        for entry in self._earlier_at(position):
            if (game := self._open(entry)) is not None:
                self._shelves.remove(entry)
                return self._resume(game, now)
        return self._end_undo()

    def _resume(self, game: G, now: int) -> Happened:
        """It drops no game."""
        position = self._measures.position(game.to_save())
        is_kept = self._progress() > 0 and position != self._position_now()
        for entry in self._earlier_at(position):
            self._shelves.remove(entry)
        return self._replace(game, now, keep=is_kept) + self._end_undo()

    def _take_restored(self, now: int) -> Happened:
        happened = Happened()
        if self._shelves.read() not in (None, self._shelves.seen):  # a save that must stay
            return happened
        for entry in self._shelves.on("restored"):
            if (game := self._open(entry)) is None:
                happened += self._set_aside(entry.text)
            elif self._position_in(entry.text) != self._position_now() and (
                self._measures.progress_of(game, self._link) > 0 or self._measures.finished(game)
            ):
                happened += self._resume(game, now)
            self._shelves.remove(entry)
        return happened

    def _follow(self, now: int) -> Happened:
        shelves, theirs = self._shelves, self._shelves.read()
        self._survey()
        if theirs == shelves.seen:
            return []
        self._is_following = True
        left, progress = self._position_now(), self._progress()
        if theirs is None:
            # Cleared, unless another tab has shelved a linked game and not yet moved.
            if not (self._link and self._earlier_at(left)):
                return []
            self._load(None, now)
        elif not self._give_way(theirs, now):
            return []
        elif self._position_in(theirs) == left:
            shelves.seen = shelves.wanted = theirs
            return []
        else:
            self._load(theirs, now)
        is_shelved = bool(self._earlier_at(left))
        return ["replaced", *(self._offer(left, progress) if is_shelved else self._end_undo())]

    def _give_way(self, theirs: str, now: int) -> bool:
        """Shelve the moves that storage lacks. False if the other tab's save cannot be read."""
        if self._open(Entry(self._shelves.home, theirs)) is None:
            return False
        position, progress = self._position_now(), self._progress()
        if progress > 0 and position != self._position_in(theirs) and self._has_unstored_moves():
            self._keep(now)
        return True

    def _has_unstored_moves(self) -> bool:
        seen, wanted = self._shelves.seen, self._shelves.wanted
        if seen is None or self._position_in(wanted) != self._position_in(seen):
            return True
        if self._position_now() == self._position:
            return False
        # It has changed without being saved, which may be no more than the passing of time.
        stored = self._open(Entry(self._shelves.home, seen))
        return stored is None or self._measures.progress_of(stored, self._link) != self._progress()

    # Earlier games

    def _keep(self, now: int) -> None:
        for twin in self._earlier_at(self._position_now()):
            self._shelves.remove(twin)
        self._shelves.add("earlier", self._moment(now), self._encode(has_summary=True))

    def _drop_one(self) -> None:
        """The oldest that is neither among the latest few nor the one that got furthest."""
        entries = self._shelves.on("earlier")
        if len(entries) > LATEST_KEPT:
            games = [(entry, game) for entry in entries if (game := self._open(entry)) is not None]
            reached = {entry: self._measures.progress_of(game, self._link) for entry, game in games}
            furthest = max(reversed(reached), key=reached.__getitem__, default=None)
            for entry in [old for old in list(reached)[:-LATEST_KEPT] if old != furthest][:1]:
                self._shelves.remove(entry)

    def _earlier_at(self, position: str) -> list[Entry]:
        return [e for e in self._shelves.on("earlier") if self._position_in(e.text) == position]

    def _offer(self, position: str, progress: float) -> Happened:
        self._undo = _Undo(position, progress, self._position, board_of(self.game))
        return ["undo_offered"]

    def _end_undo(self) -> Happened:
        self._undo = None
        return ["undo_ended"]

    def _set_aside(self, text: str) -> Happened:
        self._shelves.add("unreadable", 1, text)
        return ["set_aside"]

    # Storing

    def _store(self, now: int) -> Happened:
        happened = Happened()
        try:
            if self._shelves.store():
                self._trouble = None
                for slot in list(self.side_slots.values()):
                    if slot.trouble == "cannot_save":
                        slot.try_again()
            elif self._give_way(self._shelves.read() or "", now):
                happened.append("behind")
                self._shelves.store_additions()
            elif self._trouble != "newer_save":  # a later release may have written it
                self._trouble = "saved_elsewhere"
        except (StorageError, BadSave) as error:
            if isinstance(error, BadSave):
                print(f"The game was not saved: {error}")
            self._trouble = "cannot_save"
        return happened

    def _text(self) -> str | None:
        """What the slot should hold. A link's holds only what its address cannot deal again."""
        progress = self._measures.progress(self.game, self._position, self._start)
        counts = progress > 0 or self._measures.finished(self.game)
        return self._encode(has_summary=counts) if counts or not self._link else None

    def _encode(self, *, has_summary: bool) -> str:
        game, measures = self.game, self._measures
        notes: dict[str, object] = {"played": self._played} if self._played else {}
        if measures.finished(game):
            notes["finished"] = True
        summary = measures.summary(game) if has_summary else ""
        return encode(game.to_save(), measures.version, summary, **notes)

    def _survey(self) -> list[Entry]:
        entries = self._shelves.entries()
        self._latest = max([self._latest, *(entry.moment for entry in entries)])
        return entries

    def _moment(self, now: int) -> int:
        """Later than every other, whatever the clock says."""
        self._latest = max(now, self._latest + 1)
        return self._latest

    # Measuring

    def _open(self, entry: Entry) -> G | None:
        try:
            return self._opened(entry)
        except (BadSave, NewerSave):
            return None

    def _opened(self, entry: Entry) -> G:
        game, envelope = self._measures.open(entry.text, entry.name.link), entry.envelope
        if envelope.get("summary") == "" and "played" in envelope:
            self._measures.note_as_dealt(game)
        return game

    def _position_in(self, text: str | None) -> str:
        return self._measures.position(Entry(self._shelves.home, text or "").envelope.get("state"))

    def _position_now(self) -> str:
        return self._measures.position(self.game.to_save())

    def _progress(self) -> float:
        return self._measures.progress(self.game, self._position_now(), self._start)
