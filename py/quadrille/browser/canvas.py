"""Canvases, pixel-art sprites, and knowing when to redraw them."""

from collections.abc import Callable, Mapping
from typing import Any

import js
from pyodide.ffi import create_proxy

from quadrille.browser.page import Element, listen

__all__ = ["Pen", "new_canvas", "on_resize", "sprite"]

Pen = Any  # a CanvasRenderingContext2D


def new_canvas(width: int, height: int) -> tuple[Element, Pen]:
    canvas = js.document.createElement("canvas")
    canvas.width, canvas.height = width, height
    return canvas, canvas.getContext("2d")


def sprite(art: str, colours: Mapping[str, str], scale: int = 1) -> Element:
    """A canvas painted from rows of letters. A letter that has no colour is left clear."""
    rows = art.split()
    canvas, pen = new_canvas(len(rows[0]) * scale, len(rows) * scale)
    pen.scale(scale, scale)
    for letter, colour in colours.items():
        # One path a colour: a call into JavaScript costs far more than a longer string.
        pixels = "".join(
            f"M{x} {y}h1v1h-1z"
            for y, row in enumerate(rows)
            for x, found in enumerate(row)
            if found == letter
        )
        pen.fillStyle = colour
        pen.fill(js.Path2D.new(pixels))
    return canvas


def on_resize(element: Element, action: Callable[[], None]) -> None:
    """Call `action` when the element's size or the screen's density may have changed."""
    js.ResizeObserver.new(create_proxy(lambda *_: action())).observe(element)
    listen(js.window, "resize", lambda _: action())
