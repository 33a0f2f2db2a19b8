"""Sliding puzzles of any side from 2 up, such as the 15-puzzle.

An arrangement lists the tiles in reading order, with 0 for the gap. A place is an index into it.
"""

from functools import cache
from math import isqrt

from quadrille.grid import DIRECTIONS, Direction, cell_of
from quadrille.searches import Search, answer_of
from quadrille.seeds import Dice

__all__ = [
    "GAP",
    "MAX_SOLVER_SIDE",
    "SIDE",
    "SOLVED",
    "Tiles",
    "is_solvable",
    "movable",
    "scramble",
    "search",
    "side_of",
    "slide",
    "solve",
    "solved",
    "source",
]

Tiles = tuple[int, ...]
"""An arrangement."""

SIDE = 4
"""Tiles in a row of the 15-puzzle."""
GAP = 0
"""Stands for the empty place."""
SOLVED: Tiles = (*range(1, SIDE * SIDE), GAP)
"""The solved 15-puzzle: 1 to 15, then the gap."""
MAX_SOLVER_SIDE = 5
"""The largest side that `solve` and `search` take."""


def solved(side: int) -> Tiles:
    """The tiles in order, then the gap."""
    if side < 2:
        raise ValueError(f"a puzzle's side must be at least 2, not {side}")
    return (*range(1, side * side), GAP)


def side_of(tiles: Tiles) -> int:
    """Tiles in a row. Raises ValueError if `tiles` is no arrangement."""
    side = isqrt(len(tiles))
    if side < 2 or side * side != len(tiles):
        raise ValueError(f"a puzzle has 4, 9, 16, 25… places, not {len(tiles)}")
    if missing := set(range(len(tiles))).difference(tiles):
        raise ValueError(f"a puzzle has each tile once, and this one has no {min(missing)}")
    return side


def source(tiles: Tiles, direction: Direction) -> int | None:
    """The place of the tile that would enter the gap by moving in `direction`, if any."""
    if direction not in DIRECTIONS:
        raise ValueError(f"a tile moves UP, RIGHT, DOWN or LEFT, not {direction}")
    return _sources(side_of(tiles), tiles.index(GAP)).get(direction)


def movable(tiles: Tiles) -> list[int]:
    """The places of the tiles beside the gap: those that would move up, right, down and left."""
    return list(_sources(side_of(tiles), tiles.index(GAP)).values())


@cache
def _sources(side: int, gap: int) -> dict[Direction, int]:
    row, column = cell_of(gap, side)
    return {
        (down, across): gap - down * side - across
        for down, across in DIRECTIONS
        if 0 <= row - down < side and 0 <= column - across < side
    }


def slide(tiles: Tiles, place: int) -> Tiles:
    """The arrangement once the tile at `place`, which must be `movable`, has entered the gap."""
    if place not in movable(tiles):
        raise ValueError(f"place {place} is not beside the gap, which is at {tiles.index(GAP)}")
    moved = list(tiles)
    moved[tiles.index(GAP)], moved[place] = tiles[place], GAP
    return tuple(moved)


def scramble(dice: Dice, slides: int, side: int = SIDE) -> Tiles:
    """That many random slides from `solved(side)`, none undoing the last, so it can be solved.

    If they end on the solved arrangement, it makes one more.
    """
    if slides < 0:
        raise ValueError(f"the number of slides must be 0 or more, not {slides}")
    goal = list(solved(side))
    tiles, gap, undo = goal.copy(), goal.index(GAP), None
    while slides > 0 or tiles == goal:
        place = dice.choice([place for place in _sources(side, gap).values() if place != undo])
        tiles[gap], tiles[place] = tiles[place], GAP
        gap, undo = place, gap
        slides -= 1
    return tuple(tiles)


def is_solvable(tiles: Tiles) -> bool:
    """Whether slides can put `tiles` in order. It is False too if they are no arrangement.

    A slide is one swap, and moves the gap one step. So the swaps that would sort the tiles and the
    gap's steps from its corner must be both even or both odd, and that is enough.
    """
    try:
        side = side_of(tiles)
    except ValueError:
        return False
    homes, swaps = [(tile - 1) % len(tiles) for tile in tiles], 0
    for place in range(len(homes)):
        while (home := homes[place]) != place:
            homes[place], homes[home] = homes[home], home
            swaps += 1
    return swaps % 2 == sum(cell_of(tiles.index(GAP), side)) % 2


def solve(tiles: Tiles) -> list[int]:
    """The places to slide, in order. Every Python gives the same answer.

    Up to 3×3 it is a shortest one, and beyond that a short one. Raises ValueError at once if the
    tiles cannot be solved, or are more than 5×5.
    """
    return answer_of(search(tiles))


def search(tiles: Tiles) -> Search[list[int]]:
    """`solve`, with pauses, for a page to run between frames."""
    from quadrille._puzzle_solver import find_slides  # here, so that a game can go without it

    side = side_of(tiles)
    if side > MAX_SOLVER_SIDE:
        largest = f"{MAX_SOLVER_SIDE}×{MAX_SOLVER_SIDE}"
        raise ValueError(f"the solver takes puzzles of up to {largest}, not {side}×{side}")
    if not is_solvable(tiles):
        raise ValueError("no slides can put these tiles in order, as if two had been swapped")
    return find_slides(tiles, solved(side))
