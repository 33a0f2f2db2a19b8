"""The pieces' outlines, as SVG paths. A square is UNIT across."""

from collections.abc import Iterable
from functools import cache

from quadrille.seeds import Dice

UNIT = 100
OVERHANG = 25  # no tab reaches farther than this beyond its square
PERIOD = 10  # the cuts repeat after this many squares, so that distant patches share their paths

# One edge as relative curves, (along, outward) for each point. It is symmetric, so a piece and
# its neighbour draw the same line although they run along it in opposite directions.
_CURVES = (
    ((12, 0), (26, -2), (38, -1)),
    ((8, 1), (6, 6), (3, 10)),
    ((-5, 7), (1, 13), (9, 13)),
    ((8, 0), (14, -6), (9, -13)),
    ((-3, -4), (-5, -9), (3, -10)),
    ((12, -1), (26, 1), (38, 1)),
)
_CLOCKWISE = ((1, 0), (0, 1), (-1, 0), (0, -1))


@cache
def _edge(side: int, bulge: int) -> str:
    """`bulge` is 1 for a tab, -1 for a blank and 0 for the board's border."""
    x, y = _CLOCKWISE[side]
    if not bulge:
        return f"l{x * UNIT} {y * UNIT}"
    return "".join(
        "c" + " ".join(f"{a * x + out * bulge * y} {a * y - out * bulge * x}" for a, out in curve)
        for curve in _CURVES
    )


@cache
def _outline(bulges: tuple[int, ...]) -> str:
    return "".join(_edge(side, bulge) for side, bulge in enumerate(bulges)) + "z"


class Jigsaw:
    def __init__(self, seed: int, size: int) -> None:
        dice = Dice(seed)
        self.size = size
        self._cuts = [dice.choice((1, -1)) for _ in range(2 * PERIOD**2)]

    def _cut(self, line: int, along: int, upright: int) -> int:
        if line in (0, self.size):
            return 0
        return self._cuts[(upright * PERIOD + line % PERIOD) * PERIOD + along % PERIOD]

    def equivalent(self, span: range) -> range:
        """The first rows, or columns, that are cut just as these are."""
        if span.start == 0 or span.stop == self.size:
            return span
        start = (span.start - 1) % PERIOD + 1
        return range(start, start + len(span))

    def bulges(self, row: int, column: int) -> tuple[int, int, int, int]:
        """Top, right, bottom and left. One piece's tab is its neighbour's blank."""
        cut = self._cut
        return (
            cut(row, column, 0),
            -cut(column + 1, row, 1),
            -cut(row + 1, column, 0),
            cut(column, row, 1),
        )

    def shape(self, row: int, column: int) -> str:
        """The piece, drawn from its square's top-left corner at the origin."""
        return "M0 0" + _outline(self.bulges(row, column))

    def pieces(self, cells: Iterable[tuple[int, int]]) -> str:
        """These pieces, each in its place on the board."""
        return "".join([f"M{c * UNIT} {r * UNIT}{_outline(self.bulges(r, c))}" for r, c in cells])

    def seams(self, rows: range, columns: range) -> str:
        """The top and left edges of a block of pieces, and the border. No cut is drawn twice."""
        left, bottom = columns.start * UNIT, rows.stop * UNIT
        parts = []
        for row in self._lines_of(rows):
            parts += [f"M{left} {row * UNIT}", *self._line(row, 0, columns)]
        for column in self._lines_of(columns):
            parts += [f"M{column * UNIT} {bottom}", *self._line(column, 1, rows[::-1])]  # upward
        return "".join(parts)

    def _lines_of(self, span: range) -> range:
        return range(span.start, span.stop + 1) if span.stop == self.size else span

    def _line(self, line: int, upright: int, span: range) -> list[str]:
        return [_edge(3 if upright else 0, self._cut(line, along, upright)) for along in span]
