"""A piece turning over. CSS plays it above the board, and then hides it."""

import js

from games.cavalgo.display.buffer import Buffer
from quadrille.browser.page import Element

SOCKET = "#141d3b"


class Flip:
    def __init__(self, element: Element) -> None:
        self._element, self.style = element, element.style
        self._socket, self._back, self.face = map(Buffer, element.querySelectorAll("canvas"))
        self._is_even = False

    def paint(
        self, shape: js.Path2D, back: str, side: int, scale: float, left: float, top: float
    ) -> None:
        """All but `face`, which the board paints for its own use too."""
        for buffer, colour in ((self._socket, SOCKET), (self._back, back)):
            buffer.begin(side, scale, left, top)
            buffer.pen.fillStyle = colour
            buffer.pen.fill(shape)

    def play(self) -> None:
        # Changing between two equal animations restarts it without forcing a layout.
        self._is_even = not self._is_even
        self._element.className = "flip even" if self._is_even else "flip odd"

    def end(self) -> None:
        self._element.className = "flip"
