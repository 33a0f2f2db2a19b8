"""Canvases, pixel-art sprites, and knowing when to redraw them."""

import json
from collections.abc import Callable, Mapping
from functools import cache
from itertools import groupby
from typing import TYPE_CHECKING, Any

from quadrille.browser._ffi import create_proxy, js
from quadrille.browser.page import Element, Event, listen
from quadrille.browser.timing import Timer

__all__ = ["Pen", "new_canvas", "on_canvas_loss", "on_resize", "sprite"]

if TYPE_CHECKING:
    Pen = js.CanvasRenderingContext2D
else:
    Pen = Any
    """A canvas's 2D context."""


class _CanvasRecovery:
    """A browser short of memory empties canvases, and gives them back one by one."""

    def __init__(self) -> None:
        self.actions: list[Callable[[], None]] = []
        self.listener = create_proxy(self._restored)  # one for all canvases, so none leaks
        self._repaint_soon = Timer(self._repaint)
        js.document.addEventListener("contextrestored", self.listener, True)

    def _restored(self, event: Event) -> None:
        if source := event.target.getAttribute("data-sprite"):
            _paint_sprite(event.target.getContext("2d"), *json.loads(source))
        self._repaint_soon.start(0)

    def _repaint(self) -> None:
        for action in self.actions:
            action()


_recovery = cache(_CanvasRecovery)


def new_canvas(width: int, height: int) -> tuple[Element, Pen]:
    """A canvas that is not in the page yet, and its pen."""
    canvas = js.document.createElement("canvas")
    canvas.width, canvas.height = width, height
    canvas.addEventListener("contextrestored", _recovery().listener)
    return canvas, canvas.getContext("2d")


def sprite(art: str, colours: Mapping[str, str], scale: int = 1) -> Element:
    """A canvas painted from rows of letters. A letter that has no colour is left clear."""
    rows = art.split()
    canvas, pen = new_canvas(len(rows[0]) * scale, len(rows) * scale)
    canvas.dataset.sprite = json.dumps([rows, dict(colours), scale])
    _paint_sprite(pen, rows, colours, scale)
    return canvas


def _paint_sprite(pen: Pen, rows: list[str], colours: Mapping[str, str], scale: int) -> None:
    pen.canvas.width = pen.canvas.width  # clears it, and resets the pen
    pen.scale(scale, scale)
    # One path a colour: a call into JavaScript costs far more than a longer string.
    paths = dict.fromkeys(colours, "")
    for y, row in enumerate(rows):
        x = 0
        for letter, run in groupby(row):
            width = len(list(run))
            if letter in paths:
                paths[letter] += f"M{x} {y}h{width}v1h-{width}z"
            x += width
    for letter, colour in colours.items():
        pen.fillStyle = colour
        pen.fill(js.Path2D.new(paths[letter]))


def on_canvas_loss(action: Callable[[], None]) -> None:
    """Call `action` after the browser has emptied the canvases and reset their pens.

    Phones do so when short of memory. Sprites have repainted themselves by then.
    """
    _recovery().actions.append(action)


def on_resize(element: Element, action: Callable[[], None]) -> None:
    """Call `action` when the element's size or the screen's density may have changed."""
    js.ResizeObserver.new(create_proxy(lambda *_: action())).observe(element)
    listen(js.window, "resize", lambda _: action())

    def watch_density() -> None:
        """A window that is moved to another screen keeps its size."""
        js.matchMedia(f"(resolution: {js.devicePixelRatio}dppx)").addEventListener(
            "change", changed, once=True
        )

    def on_change(_event: Event) -> None:
        watch_density()
        action()

    changed = create_proxy(on_change)
    watch_density()
