"""The whole game, with no browser and no clock in it."""

from typing import NamedTuple

from quadrille.grid import Direction
from quadrille.puzzle import GAP, SIDE, SOLVED, Tiles, is_solvable, scramble, slide, source
from quadrille.saves import Fields, Save, require
from quadrille.seeds import MAX_SEED, Dice

SHUFFLE_SLIDES = 220
VICTORY_DELAY_MS = 450


class Slid(NamedTuple):
    tile: int
    place: int


class Game:
    level = 1

    def __init__(self, seed: int, *, shuffled: bool = True) -> None:
        self.seed = seed
        self.shuffled = shuffled
        self.tiles: Tiles = scramble(Dice(seed), SHUFFLE_SLIDES) if shuffled else SOLVED
        self.moves = 0
        self.elapsed_ms = 0.0
        self._victory_in_ms: float | None = VICTORY_DELAY_MS  # None once dismissed

    @property
    def won(self) -> bool:
        return self.moves > 0 and self.tiles == SOLVED

    @property
    def running(self) -> bool:
        return self.moves > 0 and not self.won

    @property
    def celebrating(self) -> bool:
        return self.won and self._victory_in_ms == 0

    @property
    def next_change_ms(self) -> float | None:
        """How long until time alone changes what the player sees, if it ever does."""
        if self.running:
            return 1000 - self.elapsed_ms % 1000
        return (self._victory_in_ms or None) if self.won else None

    def tap(self, place: int) -> Slid | None:
        row, column = divmod(place, SIDE)
        gap_row, gap_column = divmod(self.tiles.index(GAP), SIDE)
        if self.won or abs(row - gap_row) + abs(column - gap_column) != 1:
            return None
        slid = Slid(self.tiles[place], self.tiles.index(GAP))
        self.tiles = slide(self.tiles, place)
        self.moves += 1
        return slid

    def push(self, direction: Direction) -> Slid | None:
        """Move the tile that can go in `direction`."""
        place = source(self.tiles, direction)
        return None if place is None else self.tap(place)

    def swipe(self, place: int, direction: Direction) -> Slid | None:
        return self.tap(place) if source(self.tiles, direction) == place else None

    def tick(self, ms: float) -> None:
        if self.running:
            self.elapsed_ms += ms
        elif self.won and self._victory_in_ms:
            self._victory_in_ms = max(0, self._victory_in_ms - ms)

    def dismiss_victory(self) -> None:
        self._victory_in_ms = None

    def beats(self, best_ms: int | None) -> bool:
        """Only a shuffled game counts: after a reset, two moves would win."""
        return self.won and self.shuffled and (best_ms is None or int(self.elapsed_ms) < best_ms)

    def to_save(self) -> Save:
        return {
            "seed": self.seed,
            "shuffled": self.shuffled,
            "tiles": list(self.tiles),
            "moves": self.moves,
            "elapsed_ms": int(self.elapsed_ms),
        }

    @classmethod
    def from_save(cls, save: Fields) -> "Game":
        game = cls(save.integer("seed", high=MAX_SEED), shuffled=save.flag("shuffled"))
        tiles = tuple(save.integers("tiles", 0, SIDE * SIDE - 1))
        game.moves = save.integer("moves")
        game.elapsed_ms = save.integer("elapsed_ms")
        require(is_solvable(tiles), "the tiles cannot be solved")
        untouched = tiles == game.tiles and game.elapsed_ms == 0
        require(game.moves > 0 or untouched, "the board changed without a move")
        game.tiles = tiles
        return game
