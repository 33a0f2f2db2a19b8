"""The results of the boards of the day. web/saves/daily.js reads them for the hub.

A *day* is a date, counted from 1970-01-01, so that the next one is always one more.
"""

from typing import NamedTuple

from quadrille.saves.format import Fields, Save, require

SLOT = "shell-daily"
RESULTS_STORED = 31  # of the wins before those, only the day is
_DAY_OF_2000 = 10_957


def day_of(seed: int) -> int | None:
    """The day that a seed such as 20261229 spells, if it spells one in this century."""
    year, month, date = seed // 10_000 - 2000, seed // 100 % 100, seed % 100
    lengths = (31, 28 if year % 4 else 29, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31)
    if not (0 <= year < 100 and 1 <= month <= 12 and 1 <= date <= lengths[month - 1]):
        return None
    leap_days = (year + 3) // 4
    return _DAY_OF_2000 + 365 * year + leap_days + sum(lengths[: month - 1]) + date - 1


class Win(NamedTuple):
    timestamp: int = 0
    result: str = ""


class DailyResults(NamedTuple):
    wins: dict[int, Win]  # by day

    def streak(self, today: int) -> int:
        """How many days in a row have been won. Today does not break it until it is over."""
        last = first = today if today in self.wins else today - 1
        while first in self.wins:
            first -= 1
        return last - first

    def merged(self, other: "DailyResults") -> "DailyResults":
        """The days of both. Where both have won a day, the first win counts."""
        wins = self.wins | other.wins
        for day in self.wins.keys() & other.wins.keys():
            wins[day] = min(self.wins[day], other.wins[day])
        return DailyResults(wins)

    def to_save(self) -> Save:
        days = sorted(self.wins)
        latest = [self.wins[day] for day in days[-RESULTS_STORED:]]
        return {
            "days": days,
            "timestamps": [win.timestamp for win in latest],
            "results": [win.result for win in latest],
        }

    @staticmethod
    def from_save(save: Fields) -> "DailyResults":
        days, results = save.integers("days", 0, 2**31), save.texts("results")
        timestamps = save.integers("timestamps", 0, 2**53)
        require(len(timestamps) == len(results) <= len(days), "each result must have a day")
        latest = zip(days[len(days) - len(results) :], map(Win, timestamps, results), strict=True)
        return DailyResults(dict.fromkeys(days, Win()) | dict(latest))
