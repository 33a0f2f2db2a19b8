"""Which key means which direction, on any keyboard layout."""

from quadrille.grid import DOWN, LEFT, RIGHT, UP, Direction

LETTERS = {"z": UP, "q": LEFT, "s": DOWN, "d": RIGHT}
POSITIONS = {"KeyW": UP, "KeyA": LEFT, "KeyS": DOWN, "KeyD": RIGHT}


def letter_direction(key: str, code: str) -> Direction | None:
    """The letters ZQSD, or else the keys that lie where they do on a French keyboard."""
    return LETTERS.get(key.lower()) or POSITIONS.get(code)
