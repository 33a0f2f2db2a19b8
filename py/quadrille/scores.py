"""A table of high scores."""

from collections.abc import Iterable
from typing import NamedTuple

from quadrille.saves import Fields, Save, require

__all__ = ["HighScores"]

ROWS = 10


class HighScores(NamedTuple):
    """The ten highest `rows`, best first. Each is a score and a name, and none is there twice.

    Keep it in `session.record("scores", HighScores.from_save, HighScores.merged)`. Saving
    `HighScores.of(score).to_save()` there adds a row, and other tabs and backups add theirs.
    """

    rows: tuple[tuple[int, str], ...] = ()

    @staticmethod
    def of(score: int, name: str = "") -> "HighScores":
        """A table of one row."""
        return HighScores(((score, name),))

    def merged(self, other: "HighScores") -> "HighScores":
        """The best rows of both."""
        return _best_of(self.rows + other.rows)

    def to_save(self) -> Save:
        """For `Slot.save`."""
        return {"scores": [row[0] for row in self.rows], "names": [row[1] for row in self.rows]}

    @staticmethod
    def from_save(save: Fields) -> "HighScores":
        """Raises BadSave unless `to_save` could have written it."""
        scores, names = save.integers("scores", -(2**53), 2**53), save.texts("names")
        require(len(scores) == len(names), "each score must have a name")
        return _best_of(zip(scores, names, strict=True))


def _best_of(rows: Iterable[tuple[int, str]]) -> HighScores:
    return HighScores(tuple(sorted(set(rows), key=lambda row: (-row[0], row[1]))[:ROWS]))
