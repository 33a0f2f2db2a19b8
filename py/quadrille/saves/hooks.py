"""What a game's own functions say of it, with the defaults for those that it lacks."""

from collections.abc import Callable, Mapping
from typing import Generic, Protocol, TypeVar

from quadrille.saves.format import MAX_SAVE_LENGTH, Fields, Save, compact, open_save
from quadrille.saves.links import Link


class Savable(Protocol):
    def to_save(self) -> Save:
        """The whole state, for `from_save` to read back."""


G = TypeVar("G", bound=Savable)


def level_of(game: object) -> int:
    level = getattr(game, "level", 1)
    return max(1, level) if isinstance(level, int) else 1


def board_of(game: object) -> tuple[object, int]:
    return getattr(game, "seed", None), level_of(game)


class Measures(Generic[G]):
    """`Session` describes the arguments. `new_seed` is the only chance that there is."""

    def __init__(
        self,
        deal: Callable[[int, int], G],
        restore: Callable[[Fields], G],
        new_seed: Callable[[], int],
        *,
        version: int,
        summary: Callable[[G], str],
        progress: Callable[[G], float] | None,
        finished: Callable[[G], bool],
        under_way: Callable[[G], bool],
        join_link: Callable[[G, int | None, int], None],
        clock: str | None,
    ) -> None:
        self.version, self.summary, self.finished = version, summary, finished
        self._deal, self._restore, self._new_seed = deal, restore, new_seed
        self._progress, self._under_way, self._join_link = progress, under_way, join_link
        self._clock = clock
        # Remembered, because a game may deal by a chance of its own, which nothing can repeat.
        self._dealt: dict[tuple[object, int], str] = {}

    def deal(self, link: Link | None) -> G:
        seed, level = link or (None, None)
        game = self.joined(self._deal(self._new_seed() if seed is None else seed, level or 1), link)
        self.note_as_dealt(game)
        return game

    def open(self, text: str, link: Link | None) -> G:
        """Raises BadSave or NewerSave."""
        return self.joined(open_save(text, self.version, self._restore), link)

    def joined(self, game: G, link: Link | None) -> G:
        if link:
            self._join_link(game, link.seed, link.level or 1)
        return game

    def position(self, state: object) -> str:
        """A save's state less its clock. Only a move changes it."""
        if self._clock and isinstance(state, Mapping):
            state = {name: value for name, value in state.items() if name != self._clock}
        return compact(state)

    def note_as_dealt(self, game: G) -> None:
        self._dealt[board_of(game)] = self.position(game.to_save())

    def start(self, game: G, link: Link | None) -> str | None:
        """The position at which this game is no more than dealt, if its own measure cannot tell.

        A link to level 30 deals a game that seems to have come a long way.
        """
        seed, level = board = board_of(game)
        if not ((link and _is_at(link, game)) or (self._progress is None and level == 1)):
            return None
        if board not in self._dealt:
            dealt = self.joined(self._deal(seed if isinstance(seed, int) else 0, level), link)
            self._dealt[board] = self.position(dealt.to_save())
        return self._dealt[board]

    def progress(self, game: G, position: str, start: str | None) -> float:
        """By default it goes by level, and then by length, since most saves grow with play."""
        if position == start:
            return 0
        if self._progress:
            return self._progress(game)
        return level_of(game) * MAX_SAVE_LENGTH + len(position)

    def progress_of(self, game: G, link: Link | None) -> float:
        return self.progress(game, self.position(game.to_save()), self.start(game, link))

    def is_on_links_board(self, game: G, link: Link) -> bool:
        is_same_level = link.level is None or getattr(game, "level", link.level) == link.level
        return _has_seed(link, game) and is_same_level and self._under_way(game)


def _has_seed(link: Link, game: object) -> bool:
    return link.seed in (None, getattr(game, "seed", link.seed))


def _is_at(link: Link, game: object) -> bool:
    return _has_seed(link, game) and level_of(game) == (link.level or 1)
