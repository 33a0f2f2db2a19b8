"""The jigsaw as canvas paths. Making one costs more than drawing it, so they are kept."""

from functools import cache, lru_cache
from itertools import product

import js

from games.cavalgo.display.jigsaw import UNIT, Jigsaw

new_path = js.Path2D.new  # looked up once, as each lookup makes two proxies
kept_path = cache(new_path)  # for the few shapes that a single piece can have


@lru_cache(maxsize=32)
def seams(jigsaw: Jigsaw, rows: range, columns: range) -> js.Path2D:
    return new_path(jigsaw.seams(rows, columns))


@lru_cache(maxsize=32)
def decoration(jigsaw: Jigsaw, rows: range, columns: range) -> tuple[js.Path2D, js.Path2D]:
    """For a block that lies face down: every other piece, and a diamond on each."""
    cells = list(product(rows, columns))
    diamonds = [f"M{c * UNIT + 50} {r * UNIT + 42}l8 8-8 8-8-8z" for r, c in cells]
    lighter = jigsaw.pieces(cell for cell in cells if sum(cell) % 2)
    return new_path(lighter), new_path("".join(diamonds))
