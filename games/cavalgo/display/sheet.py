"""A square canvas that is used again and again."""

from quadrille.browser.page import Element


class Sheet:
    """Keeps the canvas's pen and style, as fetching them from JavaScript costs more than use."""

    def __init__(self, canvas: Element) -> None:
        self.canvas, self.pen, self.style = canvas, canvas.getContext("2d"), canvas.style
        self._side = 0

    def clear(self, side: int) -> None:
        """Leave it blank and `side` pixels across. Resizing is slow, so that is done on need."""
        if side == self._side:
            self.pen.resetTransform()
            self.pen.clearRect(0, 0, side, side)
        else:
            self.canvas.width = self.canvas.height = self._side = side
