"""A canvas that a game draws on in its own units."""

from collections.abc import Callable

from quadrille.browser._ffi import js
from quadrille.browser.canvas import Pen, on_canvas_loss, on_resize
from quadrille.browser.controls import prevent_fling
from quadrille.browser.page import Event, by_id, listen

__all__ = ["Surface"]


class Surface:
    """The `<canvas>` whose id is `name`, `width` by `height` units at any size on screen.

    It fills its parent unless your CSS sizes it, and the picture is as large as fits, in the
    middle. It has a pixel for each of the screen's, or if `pixelated`, one for each unit.
    A new size or a graphics reset empties it and resets its `pen`; then it calls `redraw`.
    """

    pen: Pen

    def __init__(
        self,
        name: str,
        width: float,
        height: float,
        redraw: Callable[[], object] = lambda: None,
        *,
        pixelated: bool = False,
    ) -> None:
        self._canvas, self._width, self._height = by_id(name), width, height
        self._redraw, self._is_pixelated = redraw, pixelated
        self._canvas.dataset.surface = "pixelated" if pixelated else "smooth"
        self._canvas.style.aspectRatio = f"{width} / {height}"
        self.pen = self._canvas.getContext("2d")
        self._reset()
        on_resize(self._canvas, self._fit)
        on_canvas_loss(self._restore)
        listen(self._canvas, "touchmove", prevent_fling)

    def point(self, event: Event) -> tuple[float, float]:
        """Where a pointer event happened, as (x, y) in its units. That may be outside it."""
        canvas, scale = self._canvas, self._scale() or 1
        box = canvas.getBoundingClientRect()
        shown = scale * (box.width / canvas.offsetWidth if canvas.offsetWidth else 1)  # by CSS
        return (
            (event.clientX - box.left - box.width / 2) / shown + self._width / 2,
            (event.clientY - box.top - box.height / 2) / shown + self._height / 2,
        )

    def _scale(self) -> float:
        return min(self._canvas.clientWidth / self._width, self._canvas.clientHeight / self._height)

    def _pixels(self) -> tuple[int, int]:
        scale = 1 if self._is_pixelated else self._scale() * js.devicePixelRatio or 1
        return max(1, round(self._width * scale)), max(1, round(self._height * scale))

    def _reset(self) -> None:
        self._canvas.width, self._canvas.height = across, down = self._pixels()
        self.pen.scale(across / self._width, down / self._height)
        self.pen.imageSmoothingEnabled = not self._is_pixelated

    def _fit(self) -> None:
        if self._pixels() != (self._canvas.width, self._canvas.height):
            self._restore()

    def _restore(self) -> None:
        self._reset()
        self._redraw()
