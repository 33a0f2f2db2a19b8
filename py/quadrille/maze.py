"""Carving mazes. A maze is the set of its floor cells; every other cell is wall."""

from quadrille.grid import DIRECTIONS, Cell, step
from quadrille.seeds import Dice

__all__ = ["START", "carve", "inner_walls"]

START: Cell = (1, 1)
"""The room where carving begins."""


def carve(size: int, dice: Dice) -> set[Cell]:
    """A maze with one way between any two rooms, by the recursive backtracker.

    Rooms lie on odd rows and columns, so `size` must be odd. The recursion is kept on a list,
    because the browser's call stack is shallow.
    """
    if size < 3 or size % 2 == 0:
        raise ValueError(f"a maze's size must be odd and at least 3, not {size}")
    floor = {START}
    trail = [START]

    def is_uncarved(room: Cell) -> bool:
        return 0 < room[0] < size and 0 < room[1] < size and room not in floor

    while trail:
        room = trail[-1]
        ways = [way for way in DIRECTIONS if is_uncarved(step(room, way, 2))]
        if ways:
            way = dice.choice(ways)
            floor.update((step(room, way), step(room, way, 2)))
            trail.append(step(room, way, 2))
        else:
            trail.pop()
    return floor


def inner_walls(size: int, floor: set[Cell]) -> list[Cell]:
    """The walls inside the border, in reading order."""
    inside = range(1, size - 1)
    return [(row, column) for row in inside for column in inside if (row, column) not in floor]
