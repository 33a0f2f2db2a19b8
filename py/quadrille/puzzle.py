"""The 15-puzzle. An arrangement lists the tiles in reading order, with 0 for the gap."""

from quadrille.grid import DIRECTIONS, Direction, step
from quadrille.seeds import Dice

__all__ = ["GAP", "SIDE", "SOLVED", "Tiles", "is_solvable", "scramble", "slide", "source"]

Tiles = tuple[int, ...]
"""An arrangement."""

SIDE = 4
"""Tiles in a row."""
GAP = 0
"""Stands for the empty place."""
SOLVED: Tiles = (*range(1, SIDE * SIDE), GAP)
"""1 to 15, then the gap."""


def source(tiles: Tiles, direction: Direction) -> int | None:
    """The place of the tile that would enter the gap by moving in `direction`, if any."""
    row, column = step(divmod(tiles.index(GAP), SIDE), direction, -1)
    return row * SIDE + column if 0 <= row < SIDE and 0 <= column < SIDE else None


def slide(tiles: Tiles, place: int) -> Tiles:
    """The arrangement once the tile at `place` and the gap have changed places."""
    moved = list(tiles)
    moved[tiles.index(GAP)], moved[place] = tiles[place], GAP
    return tuple(moved)


def scramble(dice: Dice, slides: int) -> Tiles:
    """Legal slides away from SOLVED, none undoing the last, so the result can be solved."""
    tiles, undo = SOLVED, None
    while slides > 0 or tiles == SOLVED:
        places = [source(tiles, direction) for direction in DIRECTIONS]
        place = dice.choice([place for place in places if place is not None and place != undo])
        tiles, undo = slide(tiles, place), tiles.index(GAP)
        slides -= 1
    return tiles


def is_solvable(tiles: Tiles) -> bool:
    """No slide changes the parity of (pairs out of order + the gap's row)."""
    if sorted(tiles) != sorted(SOLVED):
        return False
    numbers = [tile for tile in tiles if tile != GAP]
    inversions = sum(later < tile for at, tile in enumerate(numbers) for later in numbers[at:])
    return (inversions + tiles.index(GAP) // SIDE) % 2 == 1
