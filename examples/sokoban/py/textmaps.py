"""Reads maps drawn in text. It knows no game, so it lives in py/, where any game can import it."""

from typing import NamedTuple

from quadrille.grid import Cell


class TextMap(NamedTuple):
    heading: str
    rows: list[str]

    def find(self, symbols: str) -> frozenset[Cell]:
        """The cells that hold any of `symbols`."""
        return frozenset(
            (row, column)
            for row, line in enumerate(self.rows)
            for column, symbol in enumerate(line)
            if symbol in symbols
        )


def read_maps(text: str) -> list[TextMap]:
    """A map is a heading and its rows. Blank lines part the maps, and ";" starts a comment line."""
    lines = [line.rstrip() for line in text.splitlines() if not line.startswith(";")]
    blocks = [block.strip("\n").splitlines() for block in "\n".join(lines).split("\n\n")]
    return [TextMap(block[0], block[1:]) for block in blocks if block]
