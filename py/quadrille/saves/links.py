"""The links that name a board: `?seed=N&level=L`."""

from typing import NamedTuple

from quadrille.seeds import MAX_SEED

MAX_QUERY_LENGTH = 2_000


class Link(NamedTuple):
    seed: int | None
    level: int | None


class BadLink(ValueError):
    """The address names a board that does not exist."""


def parse_link(query: str, levels: int) -> Link | None:
    """The board that `?seed=N&level=L` asks for, or None if it asks for none."""
    if len(query) > MAX_QUERY_LENGTH:
        raise BadLink("the link is too long")
    pairs = [part.partition("=") for part in query.removeprefix("?").split("&")]

    def number(name: str, low: int, high: int) -> int | None:
        values = {value for key, _, value in pairs if key == name}
        if not values:
            return None
        text = values.pop()
        if values or not (text.isascii() and text.isdigit() and low <= int(text) <= high):
            raise BadLink(f"{name} must be one whole number from {low} to {high}")
        return int(text)

    link = Link(number("seed", 0, MAX_SEED), number("level", 1, levels))
    return None if link == (None, None) else link


def query_of(link: Link | None) -> str:
    if link is None:
        return ""
    return "?" + "&".join(f"{name}={n}" for name, n in link._asdict().items() if n is not None)
