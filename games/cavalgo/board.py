"""One board: where its tiles lie, and where the knight has been."""

from quadrille.knight import JUMPS, jumps, tour_starts
from quadrille.levels import tour_level
from quadrille.saves import require
from quadrille.seeds import Dice


class Board:
    def __init__(self, seed: int, level: int) -> None:
        self.size, self.band, question_count = tour_level(level)
        self.area = self.size**2
        dice = Dice(seed)
        squares = [dice.choice(tour_starts(self.size))]
        while len(squares) < question_count + 2:
            if (square := dice.below(self.area)) not in squares:
                squares.append(square)
        start, self.bonus_square, *self.question_squares = squares
        self.path = [start]
        self.turned = {start}
        # The path as one digit a jump, kept up to date so that saving never walks it.
        self.trail = ""
        self._offsets = [down * self.size + across for down, across in JUMPS]

    @property
    def knight(self) -> int:
        return self.path[-1]

    @property
    def legal(self) -> list[int]:
        return [square for square in jumps(self.knight, self.size) if square not in self.turned]

    @property
    def is_full(self) -> bool:
        return len(self.path) == self.area

    def jump(self, square: int) -> None:
        self.trail += str(self._offsets.index(square - self.knight))
        self.path.append(square)
        self.turned.add(square)

    def take_back(self) -> int:
        self.trail = self.trail[:-1]
        self.turned.remove(self.knight)
        return self.path.pop()

    def replay(self, trail: str) -> None:
        """Follow a saved trail from the start, checking every jump."""
        require(set(trail) <= set("01234567"), "the trail holds an unknown jump")
        row, column = divmod(self.knight, self.size)
        for digit in trail:
            down, across = JUMPS[int(digit)]
            row, column = row + down, column + across
            require(0 <= row < self.size and 0 <= column < self.size, "the trail leaves the board")
            self.path.append(row * self.size + column)
        self.turned, self.trail = set(self.path), trail
        require(len(self.turned) == len(self.path), "the trail visits a square twice")
