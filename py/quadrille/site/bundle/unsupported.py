"""Toolkits that cannot work in a page, and what an author is told of each."""

_PYGAME = "Quadrille does not run pygame. pygbag and pygodide put such games on the web."
_ZERO = "Quadrille does not run Pygame Zero. It is built on pygame, which pygbag puts on the web."
_WINDOWS = "a page has no desktop windows, and we know of no tool that puts them on the web."
_KEYS = "a page has no real terminal. For single keys, use msvcrt, termios or turtle's onkey."

UNSUPPORTED = {
    "pygame": _PYGAME,
    "pgzrun": _ZERO,
    "pgzero": _ZERO,
    "pyxel": "Quadrille does not run Pyxel, which has its own way to the web: `pyxel app2html`.",
    "tkinter": "Quadrille does not run tkinter, but for messagebox, simpledialog and what turtle "
    f"needs: {_WINDOWS}",
    **{
        name: f"Quadrille does not run {name}: {_WINDOWS}"
        for name in (
            *("arcade", "customtkinter", "easygui", "guizero", "kivy", "pyglet", "ursina", "wx"),
            *("PyQt5", "PyQt6", "PySide6", "PySimpleGUI"),
        )
    },
    **{
        name: f"Quadrille does not run {name}, and we know of no tool that does: {_KEYS}"
        for name in ("blessed", "curses", "keyboard", "pynput", "readchar")
    },
}
