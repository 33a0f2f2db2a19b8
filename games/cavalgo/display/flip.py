"""A piece turning over. CSS plays it above the board, and then hides it."""

import js

from games.cavalgo.display.sheet import Sheet
from quadrille.browser.page import Element

SOCKET = "#141d3b"


class Flip:
    def __init__(self, element: Element) -> None:
        self._element, self.style = element, element.style
        self._socket, self._back, self._face = map(Sheet, element.querySelectorAll("canvas"))
        self._is_even = False

    def paint(
        self, piece: js.Path2D, back: str, face: Element, area: tuple[int, int, int], scale: float
    ) -> None:
        """`face` is a canvas that shows `area` of the board: its left, top and side."""
        left, top, side = area
        for sheet, colour in ((self._socket, SOCKET), (self._back, back), (self._face, back)):
            sheet.clear(side)
            sheet.pen.setTransform(scale, 0, 0, scale, -left, -top)
            sheet.pen.fillStyle = colour
            sheet.pen.fill(piece)
        pen = self._face.pen
        pen.resetTransform()
        pen.globalCompositeOperation = "source-in"  # only where the piece is
        pen.drawImage(face, 0, 0)
        pen.globalCompositeOperation = "source-over"

    def play(self) -> None:
        # Changing between two equal animations restarts it without forcing a layout.
        self._is_even = not self._is_even
        self._element.className = "flip even" if self._is_even else "flip odd"

    def end(self) -> None:
        self._element.className = "flip"
