"""A board that is made of buttons."""

from collections.abc import Callable
from itertools import product
from typing import NamedTuple

from quadrille.browser import controls
from quadrille.browser._ffi import js
from quadrille.browser.notices import phrase
from quadrille.browser.page import Element, Event, by_id, closest, listen, run_handler
from quadrille.grid import Cell, Direction, step

__all__ = ["ButtonGrid", "Face", "cell_name"]


class Face(NamedTuple):
    """What a cell shows. A screen reader says `label`, or else `text`, and then its place.

    `pressed` makes it a switch that is on or off, which CSS finds by `[aria-pressed="true"]`.
    """

    text: str = ""
    label: str = ""
    css_class: str = ""
    pressed: bool | None = None


def cell_name(cell: Cell) -> str:
    """Such as "Row 1, column 2", in the page's language."""
    return phrase("cell").replace("{row}", str(cell[0] + 1)).replace("{column}", str(cell[1] + 1))


class ButtonGrid:
    """Fills the element whose id is `name` with a button for each cell, laid out as a CSS grid.

    A tap, a click, Enter or Space calls `on_press(cell)`, and a drag `on_swipe(cell, direction)`.
    Tab stops once in the grid, and the arrows move the focus within it. A game that has its own use
    for the arrows passes `arrows=False`, and Tab then stops at each cell.
    """

    def __init__(
        self,
        name: str,
        on_press: Callable[[Cell], object],
        *,
        on_swipe: Callable[[Cell, Direction], object] | None = None,
        arrows: bool = True,
    ) -> None:
        self._element, self._on_press, self._arrows = by_id(name), on_press, arrows
        self._size, self._tab_stop = (0, 0), (0, 0)
        self._buttons: dict[Cell, Element] = {}
        self._faces: dict[Cell, Face] = {}
        self._element.classList.add("button-grid")
        if on_swipe:  # first, so that it can keep a swipe from being a click too
            controls.on_swipe(self._element, "button", lambda at, way: on_swipe(_cell_of(at), way))
        listen(self._element, "click", self._click)
        if arrows:
            listen(js.window, "keydown", self._move_focus)
            listen(self._element, "focusin", self._move_tab_stop)

    def draw(self, rows: int, columns: int, face: Callable[[Cell], Face]) -> None:
        """Show `face(cell)` in each cell. Only those that have changed touch the page."""
        if (rows, columns) != self._size:
            self._make_buttons(rows, columns)
        for cell, button in self._buttons.items():
            if (wanted := face(cell)) != self._faces.get(cell):
                self._faces[cell] = wanted
                _draw_button(button, cell, wanted)

    def _make_buttons(self, rows: int, columns: int) -> None:
        self._size, self._tab_stop, self._buttons, self._faces = (rows, columns), (0, 0), {}, {}
        self._element.style.setProperty("--rows", str(rows))
        self._element.style.setProperty("--columns", str(columns))
        self._element.replaceChildren()
        for cell in product(range(rows), range(columns)):
            button = self._buttons[cell] = js.document.createElement("button")
            button.dataset.row, button.dataset.column = map(str, cell)
            if self._arrows and cell != self._tab_stop:
                button.setAttribute("tabindex", "-1")
            self._element.append(button)

    def _click(self, event: Event) -> None:
        if button := closest(event, "[data-row]"):
            run_handler(self._on_press, _cell_of(button))

    def _move_focus(self, event: Event) -> None:
        """From outside the grid, an arrow comes back to the cell that last had focus."""
        if (direction := controls.arrow(event)) and not closest(event, "dialog"):
            event.preventDefault()
            is_inside = self._element.contains(event.target)
            cell = step(self._tab_stop, direction) if is_inside else self._tab_stop
            if cell in self._buttons:
                self._buttons[cell].focus()

    def _move_tab_stop(self, event: Event) -> None:
        if button := closest(event, "[data-row]"):
            self._buttons[self._tab_stop].setAttribute("tabindex", "-1")
            button.removeAttribute("tabindex")
            self._tab_stop = _cell_of(button)


def _cell_of(button: Element) -> Cell:
    return int(button.dataset.row), int(button.dataset.column)


def _draw_button(button: Element, cell: Cell, face: Face) -> None:
    button.textContent, button.className = face.text, face.css_class
    words = filter(None, (face.label or face.text, cell_name(cell)))
    button.setAttribute("aria-label", ", ".join(words))
    if face.pressed is None:
        button.removeAttribute("aria-pressed")
    else:
        button.setAttribute("aria-pressed", str(face.pressed).lower())
