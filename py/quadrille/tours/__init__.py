"""Finishing a knight's tour, or proving that it cannot be done.

The search is a generator that pauses every few milliseconds, so a page can run it between frames.
Nothing here recurses: a tour has up to 9,801 squares and the browser's stack is shallow.
"""

from quadrille.tours.solver import Verdict, finish, last_winnable, search

__all__ = ["Verdict", "finish", "last_winnable", "search"]
