"""The grammar of storage keys. web/saves/keys.js is its twin, and one table tests both.

key  = "quadrille:" folder ":" name
name = slot [":link:" (number | "any") ":" (number | "any")] [":" status ":" number]
"""

from typing import NamedTuple

from quadrille.saves.links import Link, query_of

GAME = "game"
STATUSES = ("earlier", "restored", "unreadable")
CONTINUE = "#continue="
EARLIER = "#earlier"


class SaveName(NamedTuple):
    slot: str
    link: Link | None = None
    status: str = ""  # none for a slot's current save
    number: int = 0

    @property
    def base(self) -> "SaveName":
        """The name of the current save in the same slot."""
        return SaveName(self.slot, self.link)

    @property
    def address(self) -> str:
        """What follows the game's page to continue this save, wherever play has taken it."""
        return f"{query_of(self.link)}{CONTINUE}{self}"

    def __str__(self) -> str:
        link = ["link", *("any" if n is None else n for n in self.link)] if self.link else []
        status = [self.status, self.number] if self.status else []
        return ":".join(map(str, [self.slot, *link, *status]))


def prefix_of(folder: str) -> str:
    return f"quadrille:{folder}:"


def parse_name(text: str) -> SaveName:
    """Any text is a name: what fits no rule is the name of a slot."""
    parts, link, status, number = text.split(":"), None, "", 0
    if len(parts) > 2 and parts[-2] in STATUSES and _is_number(parts[-1]):
        number, status = int(parts.pop()), parts.pop()
    if len(parts) > 3 and parts[-3] == "link" and all(map(_is_link_part, parts[-2:])):
        link = Link(*(None if part == "any" else int(part) for part in parts[-2:]))
        del parts[-3:]
    return SaveName(":".join(parts), link, status, number)


def name_to_continue(fragment: str) -> SaveName | None:
    return parse_name(fragment.removeprefix(CONTINUE)) if fragment.startswith(CONTINUE) else None


def _is_number(text: str) -> bool:
    """Up to 15 digits, which JavaScript holds exactly."""
    return text.isascii() and text.isdigit() and len(text) <= 15 and text == str(int(text))


def _is_link_part(text: str) -> bool:
    return text == "any" or _is_number(text)
