from itertools import pairwise

from quadrille.saves.format import decode, encode


def reloaded(game):
    """The game as it comes back from storage."""
    return type(game).from_save(decode(encode(game.to_save(), 1), 1))


def flood(start, floor):
    """Steps to each reachable cell, written apart from quadrille.grid so as to check it."""
    steps, edge = {}, {start}
    for distance in range(len(floor) + 1):
        steps |= dict.fromkeys(edge, distance)
        around = {
            (r + dr, c + dc) for r, c in edge for dr, dc in ((0, 1), (1, 0), (0, -1), (-1, 0))
        }
        if not (edge := {cell for cell in around if cell in floor and cell not in steps}):
            break
    return steps


def border_is_whole(floor, size):
    return all(0 < row < size - 1 and 0 < column < size - 1 for row, column in floor)


def is_tour(path, size):
    def is_jump(a, b):
        return {abs(a // size - b // size), abs(a % size - b % size)} == {1, 2}

    return sorted(path) == list(range(size * size)) and all(is_jump(*p) for p in pairwise(path))
