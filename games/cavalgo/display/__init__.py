"""The board on screen: what is in view, how it is painted, and how it is touched."""
