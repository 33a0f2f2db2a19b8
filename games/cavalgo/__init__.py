"""Cavalgo: a knight's tour that turns over a jigsaw, in French."""
