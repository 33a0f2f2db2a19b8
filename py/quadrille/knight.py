"""The knight's moves. Squares are numbered in reading order: row * size + column."""

__all__ = ["JUMPS", "jumps", "tour_starts"]

JUMPS = ((-2, -1), (-2, 1), (-1, -2), (-1, 2), (1, -2), (1, 2), (2, -1), (2, 1))
"""The eight jumps as (rows down, columns right). Saves depend on their order."""


def jumps(square: int, size: int) -> list[int]:
    """The squares one jump away, in reading order."""
    row, column = divmod(square, size)
    return [
        square + down * size + across
        for down, across in JUMPS
        if 0 <= row + down < size and 0 <= column + across < size
    ]


def tour_starts(size: int) -> range:
    """The squares from which a board of 5×5 or more has a full tour.

    Every jump changes colour. An odd board has one more square of its corners' colour, so a tour
    must start on that colour, and there those are the even-numbered squares.
    """
    return range(0, size * size, 2 if size % 2 else 1)
