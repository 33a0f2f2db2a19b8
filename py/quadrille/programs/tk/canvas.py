"""Tk's list of canvas items. What has changed in it goes to the page in one batch."""

from array import array
from collections.abc import Sequence
from itertools import count
from typing import Any

from pyodide.ffi import to_js

from quadrille.programs.page import page
from quadrille.programs.tk.bindings import BoundWidget
from quadrille.programs.tk.values import TclError, css_colour, font_of
from quadrille.programs.tk.window import Widget
from quadrille.saves.format import compact

USUAL_REGION = (-200, -150, 200, 150)
NOTHING = {"fill": "", "outline": "", "width": 1}


class Item:
    __slots__ = ("coords", "kind", "options")

    def __init__(self, kind: str, coords: Sequence[float], options: dict[str, Any]) -> None:
        self.kind, self.coords, self.options = kind, coords, options

    def details(self) -> object:
        """What the page needs beyond its outline and colours."""
        options = self.options
        if self.kind == "text":
            return [str(options["text"]), options["anchor"], *font_of(_hashable(options["font"]))]
        image = options.get("image")
        return [image.number, image.width(), image.height()] if image else None


class Canvas(BoundWidget):
    def __init__(self, master: Widget, **options: Any) -> None:
        super().__init__(master)
        self._options: dict[str, Any] = {"bg": "white", "scrollregion": USUAL_REGION} | options
        self._items: dict[int, Item] = {}  # the lowest first
        self._numbers = count(1)
        # Since the last batch:
        self._changed: dict[int, Item | None] = {}
        self._moved: dict[int, bool] = {}  # in order, each to the top or else to the bottom
        self._shown: object = None
        self.tk.surface = self

    def configure(self, **options: Any) -> None:
        css_colour(options.get("bg") or "")
        self._options |= {name: value for name, value in options.items() if value is not None}

    config = configure

    def cget(self, name: str) -> Any:
        return self._options[name]

    def view(self) -> tuple[float, float, float, float]:
        """The window, or all that a desktop would let one scroll to. Left, top, width, height."""
        left, top, right, bottom = region = self._options["scrollregion"]
        width, height = self.tk.size
        if region != USUAL_REGION:
            width, height = max(width, right - left), max(height, bottom - top)
        return (left + right - width) / 2, (top + bottom - height) / 2, width, height

    def canvasx(self, x: float) -> float:
        return x + round(self.view()[0]) + 0.0

    def canvasy(self, y: float) -> float:
        return y + round(self.view()[1]) + 0.0

    # Items

    def create_line(self, *coords: Any, **options: Any) -> int:
        return self._create("line", coords, options)

    def create_polygon(self, *coords: Any, **options: Any) -> int:
        return self._create("polygon", coords, options)

    def create_image(self, *coords: Any, **options: Any) -> int:
        return self._create("image", coords, options)

    def create_text(self, *coords: Any, **options: Any) -> int:
        font_of(_hashable(options["font"]))
        return self._create("text", coords, options)

    def coords(self, number: int, *coords: Any) -> list[float]:
        if not (item := self._find(number)):
            return []
        if not coords:
            return list(item.coords)
        item.coords, self._changed[number] = coords if len(coords) > 1 else coords[0], item
        return []

    def itemconfigure(self, number: int, **options: Any) -> None:
        if item := self._find(number):
            item.options.update(options)
            self._changed[number] = item

    itemconfig = itemconfigure

    def type(self, number: int) -> str | None:
        return item.kind if (item := self._find(number)) else None

    def find_all(self) -> tuple[int, ...]:
        return tuple(self._items)

    def tag_raise(self, number: int) -> None:
        if item := self._items.pop(number, None):
            self._items[number] = item
            self._moved.pop(number, True)
            self._moved[number] = True

    def tag_lower(self, number: int) -> None:
        if item := self._items.get(number):
            self._items = {number: item} | self._items
            self._moved.pop(number, True)
            self._moved[number] = False

    def delete(self, number: int | str) -> None:
        for one in tuple(self._items) if number == "all" else (number,):
            if isinstance(one, int) and one in self._items:
                del self._items[one]
                self._changed[one] = None
                self._moved.pop(one, True)
                self.item_bindings.pop(one, None)

    def bbox(self, number: int) -> tuple[int, ...]:
        """Of a text, which is all that turtle measures."""
        item = self._items[number]
        left, top, right, bottom = page().js.measure(compact(item.details()))
        x, y = item.coords
        return round(x + left) - 1, round(y + top), round(x + right) + 1, round(y + bottom)

    def postscript(self, **_: object) -> str:
        raise TclError("a drawing cannot be saved as PostScript in a page")

    def _create(self, kind: str, coords: Any, options: dict[str, Any]) -> int:
        self._find(0)
        number = next(self._numbers)
        item = Item(kind, coords if len(coords) > 1 else coords[0], NOTHING | options)
        self._items[number] = self._changed[number] = item
        self._moved[number] = True
        return number

    def _find(self, number: int) -> Item | None:
        if self.tk.is_destroyed:
            raise TclError('invalid command name ".!canvas"')
        return self._items.get(number)

    # Drawing

    def draw(self) -> None:
        window = self.view(), css_colour(self._options["bg"]), self.controls()
        if not (self._changed or self._moved) and window == self._shown:
            return
        changed, moved, self._changed, self._moved = self._changed, self._moved, {}, {}
        points, items = array("d"), []  # numbers are slow to write as text
        for number, item in changed.items():
            if item:
                options = item.options
                points.extend(item.coords)
                colours = css_colour(options["fill"]), css_colour(options["outline"])
                shape = item.kind, len(item.coords), *colours, options["width"]
                items.append((number, *shape, item.details()))
        batch = {
            "window": None if window == self._shown else window,
            "gone": [number for number, item in changed.items() if not item],
            "items": items,
            "moved": [number if is_raised else -number for number, is_raised in moved.items()],
        }
        self._shown = window
        page().js.draw(compact(batch), to_js(points))


def _hashable(font: Any) -> Any:
    return tuple(font) if isinstance(font, list) else font
