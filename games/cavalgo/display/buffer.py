"""A square canvas that is used again and again."""

from quadrille.browser.page import Element


class Buffer:
    """Caches the canvas's pen and style, as fetching them from JavaScript costs more than use."""

    def __init__(self, canvas: Element) -> None:
        self.canvas, self.pen, self.style = canvas, canvas.getContext("2d"), canvas.style
        self._side = 0

    def begin(self, side: int, scale: float, left: float, top: float) -> None:
        """Leave it blank and `side` pixels across, with the pen scaled and then moved back."""
        if side == self._side:
            self.pen.resetTransform()
            self.pen.clearRect(0, 0, side, side)
        else:  # resizing is slow
            self.canvas.width = self.canvas.height = self._side = side
        self.pen.setTransform(scale, 0, 0, scale, -left, -top)
