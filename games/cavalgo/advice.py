"""Hints. The search runs a slice at a time, and a tour once found is reused."""

from collections.abc import Generator

from games.cavalgo.board import Board
from quadrille.tours import Verdict, search


class Adviser:
    def __init__(self, board: Board) -> None:
        self._board = board
        self._plan: list[int] = []  # a proven finish, next square last
        self._search: Generator[None, None, Verdict] | None = None
        self.verdict: Verdict | None = None  # for the position on the board, once asked for

    @property
    def thinking(self) -> bool:
        return self._search is not None

    @property
    def square(self) -> int | None:
        return self.verdict.rest[0] if self.verdict and self.verdict.possible else None

    def ask(self) -> None:
        if self._plan:
            self.verdict = Verdict(True, self._plan[::-1])
        elif not (self.verdict or self._search):
            self._search = search(self._board.size, self._board.path)

    def think(self) -> None:
        try:
            if self._search:
                next(self._search)
        except StopIteration as end:
            self._search, self.verdict = None, end.value
            self._plan = end.value.rest[::-1]

    def drop(self) -> None:
        self._search = self.verdict = None

    def jumped(self, square: int) -> None:
        self.drop()
        if self._plan and self._plan.pop() != square:
            self._plan = []

    def took_back(self, square: int) -> None:
        self.drop()
        if self._plan:
            self._plan.append(square)
