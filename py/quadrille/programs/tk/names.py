"""All that turtle.py asks of `tkinter`."""

from quadrille.programs.tk import simpledialog
from quadrille.programs.tk.canvas import Canvas
from quadrille.programs.tk.images import PhotoImage
from quadrille.programs.tk.values import TclError
from quadrille.programs.tk.window import Tk, Widget

__all__ = [
    "HORIZONTAL",
    "ROUND",
    "SUNKEN",
    "Canvas",
    "Frame",
    "PhotoImage",
    "Scrollbar",
    "TclError",
    "Tk",
    "simpledialog",
]

HORIZONTAL, ROUND, SUNKEN = "horizontal", "round", "sunken"
Frame = Scrollbar = Widget
