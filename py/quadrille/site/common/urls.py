"""The addresses in a page, a style sheet or a script."""

import posixpath
import re
from urllib.parse import unquote

CSS_ADDRESS = re.compile(
    r"""/\*.*?\*/|(?:url\(\s*|@import\s+(?=["']))(?:"(.*?)"|'(.*?)'|([^\s"')]+))""", re.S
)


def addresses_in_css(css: str) -> list[str]:
    return ["".join(found) for found in CSS_ADDRESS.findall(css)]


def file_named(address: str, folder: str = "") -> str:
    """The path that a browser asks for, when a file in `folder` holds `address`."""
    return posixpath.normpath(posixpath.join(folder, unquote(re.split("[?#]", address)[0])))


def folder_of(slug: str, *, has_hub: bool) -> str:
    """A game without a hub takes its place."""
    return f"games/{slug}/" if has_hub else ""


def way_up(path: str) -> str:
    """From a page, or a folder, to the site's root."""
    return "../" * path.count("/") or "./"


def address_of(path: str) -> str:
    """As web/files/address.js spells it."""
    return re.sub(r"[%#?\\]", lambda found: f"%{ord(found[0]):02X}", path)
