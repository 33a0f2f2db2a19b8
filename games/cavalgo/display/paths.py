"""The jigsaw as canvas paths. Making one costs more than drawing it, so they are cached."""

from itertools import product

import js

from games.cavalgo.display.jigsaw import UNIT, Jigsaw

new_path = js.Path2D.new  # looked up once, as each lookup makes two proxies


class Paths:
    def __init__(self, jigsaw: Jigsaw) -> None:
        self._jigsaw = jigsaw
        self._shapes: dict[str, js.Path2D] = {}
        self._seams: dict[tuple[range, range], js.Path2D] = {}
        self._decorations: dict[tuple[range, range], tuple[js.Path2D, js.Path2D]] = {}

    def clear_blocks(self) -> None:
        """Each zoom has blocks of its own size."""
        self._seams, self._decorations = {}, {}

    def shape(self, row: int, column: int) -> js.Path2D:
        if (outline := self._jigsaw.shape(row, column)) not in self._shapes:
            self._shapes[outline] = new_path(outline)
        return self._shapes[outline]

    def seams(self, rows: range, columns: range) -> js.Path2D:
        if (rows, columns) not in self._seams:
            self._seams[rows, columns] = new_path(self._jigsaw.seams(rows, columns))
        return self._seams[rows, columns]

    def decoration(self, rows: range, columns: range) -> tuple[js.Path2D, js.Path2D]:
        """For a block that lies face down: every other piece, and a diamond on each."""
        if (rows, columns) not in self._decorations:
            cells = list(product(rows, columns))
            lighter = self._jigsaw.pieces(cell for cell in cells if sum(cell) % 2)
            diamonds = [f"M{c * UNIT + 50} {r * UNIT + 42}l8 8-8 8-8-8z" for r, c in cells]
            self._decorations[rows, columns] = new_path(lighter), new_path("".join(diamonds))
        return self._decorations[rows, columns]
