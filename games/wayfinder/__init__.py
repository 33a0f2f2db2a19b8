"""Wayfinder 100: a hundred mazes, each with a key and a portal."""
