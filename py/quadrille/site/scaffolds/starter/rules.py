"""The whole game, with no browser and no clock in it, so that pytest can play it."""

from enum import Enum, auto

from quadrille.grid import Cell, neighbours
from quadrille.saves import Fields, Save
from quadrille.seeds import MAX_SEED, Dice, next_seed

SIZE = 4
LEVELS = 10
CELLS = [(row, column) for row in range(SIZE) for column in range(SIZE)]


class GameEvent(Enum):
    DEALT = auto()
    SWITCHED = auto()


class Game:
    def __init__(self, seed: int, level: int = 1) -> None:
        self.seed = seed
        self.level = level
        self.is_diagonal = level > LEVELS // 2
        self.presses: list[Cell] = []
        self.dark: set[Cell] = set()
        # Dealt backwards from the solved board, so the same presses always solve it.
        dice = Dice(seed)
        while not self.dark:
            self.solution = dice.shuffled(CELLS)[: level + 1]
            for cell in self.solution:
                self._switch(cell)

    @property
    def won(self) -> bool:
        return not self.dark

    def progress(self) -> int:
        """How far the player has got. At 0, a restart loses nothing."""
        return 1_000 * (self.level - 1) + len(self.presses)

    def press(self, cell: Cell) -> list[GameEvent]:
        """A command changes the state, and returns what happened."""
        if self.won:
            return []
        self._switch(cell)
        self.presses.append(cell)
        return [GameEvent.SWITCHED]

    def following(self) -> "Game":
        return Game(next_seed(self.seed), min(self.level + 1, LEVELS))

    def _switch(self, cell: Cell) -> None:
        self.dark ^= {cell, *neighbours(cell, CELLS, diagonal=self.is_diagonal)}

    def to_save(self) -> Save:
        presses = [CELLS.index(cell) for cell in self.presses]
        return {"seed": self.seed, "level": self.level, "presses": presses}

    @classmethod
    def from_save(cls, save: Fields) -> "Game":
        """Replaying the presses can only give a board that play could reach."""
        game = cls(save.integer("seed", high=MAX_SEED), save.integer("level", 1, LEVELS))
        for index in save.integers("presses", 0, len(CELLS) - 1):
            game.press(CELLS[index])
        return game
