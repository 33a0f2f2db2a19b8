"""Solves the 15-puzzle, with its own idea of a move rather than the game's."""

import heapq

GOAL = (*range(1, 16), 0)


def _distance(tiles):
    return sum(
        abs(at // 4 - (tile - 1) // 4) + abs(at % 4 - (tile - 1) % 4)
        for at, tile in enumerate(tiles)
        if tile
    )


def solve(tiles):
    """The places to tap, in order. A weighted A*: quick rather than shortest."""
    queue, seen = [(0, tuple(tiles), ())], {tuple(tiles)}
    for _ in range(500_000):
        _, tiles, taps = heapq.heappop(queue)
        if tiles == GOAL:
            return list(taps)
        gap = tiles.index(0)
        for place in (gap - 4, gap + 4, gap - 1, gap + 1):
            if 0 <= place < 16 and (place // 4 == gap // 4 or place % 4 == gap % 4):
                moved = list(tiles)
                moved[gap], moved[place] = tiles[place], 0
                if (moved := tuple(moved)) not in seen:
                    seen.add(moved)
                    cost = len(taps) + 4 * _distance(moved)
                    heapq.heappush(queue, (cost, moved, (*taps, place)))
    raise AssertionError("no solution was found, so the board most likely has none")
