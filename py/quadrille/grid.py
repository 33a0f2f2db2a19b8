"""Cells, directions and shortest ways on a square grid."""

from collections.abc import Container

__all__ = [
    "DIRECTIONS",
    "DOWN",
    "LEFT",
    "RIGHT",
    "UP",
    "Cell",
    "Direction",
    "distances",
    "neighbours",
    "route",
    "step",
]

Cell = tuple[int, int]
"""(row, column), from (0, 0) at the top left."""
Direction = tuple[int, int]
"""(rows down, columns right)."""

UP: Direction = (-1, 0)
"""Toward row 0."""
RIGHT: Direction = (0, 1)
"""Away from column 0."""
DOWN: Direction = (1, 0)
"""Away from row 0."""
LEFT: Direction = (0, -1)
"""Toward column 0."""
DIRECTIONS = (UP, RIGHT, DOWN, LEFT)
"""All four, clockwise."""


def step(cell: Cell, direction: Direction, times: int = 1) -> Cell:
    """The cell that lies `times` steps from `cell`."""
    return cell[0] + direction[0] * times, cell[1] + direction[1] * times


def neighbours(cell: Cell, among: Container[Cell], *, diagonal: bool = False) -> list[Cell]:
    """The cells of `among` that share a side with `cell`, in the order of DIRECTIONS.

    With `diagonal`, those that share only a corner follow, which makes up to eight.
    """
    row, column = cell
    around = [(row - 1, column), (row, column + 1), (row + 1, column), (row, column - 1)]
    if diagonal:
        around += [(row + down, column + across) for down in (-1, 1) for across in (-1, 1)]
    return [other for other in around if other in among]


def distances(start: Cell, floor: Container[Cell]) -> dict[Cell, int]:
    """Steps from `start` to each cell it can reach, nearest first."""
    steps = {start: 0}
    queue = [start]
    for cell in queue:
        for other in neighbours(cell, floor):
            if other not in steps:
                steps[other] = steps[cell] + 1
                queue.append(other)
    return steps


def route(start: Cell, goal: Cell, floor: Container[Cell]) -> list[Cell]:
    """A shortest way from `start` to `goal`, both included. There must be one."""
    remaining = distances(goal, floor)
    way = [start]
    while way[-1] != goal:
        way.append(min(neighbours(way[-1], remaining), key=remaining.__getitem__))
    return way
