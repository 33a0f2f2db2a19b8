"""Publishing the fonts that a style sheet names."""

import base64
import re
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import NamedTuple

from quadrille.site.common.errors import BuildError
from quadrille.site.common.files import Content, Files, HashedFolder

# The failure screen's Hindi letters, cut from Noto Sans Devanagari. See docs/architecture.md.
HINDI_MESSAGES = Path(__file__).with_name("hindi-messages.woff2")
FONT = re.compile(r"""url\(["']?(@fontsource/[\w./-]+|[\w/-]+\.woff2)["']?\)""")

# Given a font's name, its bytes and the way to the site's root: its URL, and the files to publish.
FontPublisher = Callable[[str, bytes, str], tuple[str, Files]]


class Style(NamedTuple):
    css: str
    fonts: Files


def link_font(name: str, font: bytes, root: str) -> tuple[str, Files]:
    folder = HashedFolder("font", {name: font})
    return f"{root}{folder.path}{name}", folder.files


def embed_font(_name: str, font: bytes, _root: str) -> tuple[str, Files]:
    """Browsers refuse a font from a parent folder on file://."""
    return f"data:font/woff2;base64,{base64.b64encode(font).decode()}", {}


def has_devanagari(*texts: str) -> bool:
    return any(re.search("[\u0900-\u097f]", text) for text in texts)


def message_font(language: str) -> str:
    """In base64, for the page itself: when a download fails, its font's may have failed too."""
    is_hindi = language.split("-")[0].lower() == "hi"
    return base64.b64encode(HINDI_MESSAGES.read_bytes()).decode() if is_hindi else ""


def resolve_fonts(
    css: str, assets: Mapping[str, Content], node_modules: Path, root: str, publish: FontPublisher
) -> Style:
    """Point each font from "@fontsource/…", or among `assets`, at a published copy."""
    fonts: Files = {}

    def replace(match: re.Match[str]) -> str:
        name = match[1]
        if name in assets:
            font = bytes(assets[name])
        elif not name.startswith("@"):
            return match[0]
        elif (node_modules / name).is_file():
            font = (node_modules / name).read_bytes()
        else:
            raise BuildError(f"A style sheet names {name}, which package.json does not bring.")
        url, files = publish(name.rpartition("/")[2], font, root)
        fonts.update(files)
        return f'url("{url}")'

    # The sheet goes inside a <style> element, which nothing in it may close.
    return Style(FONT.sub(replace, css).replace("</", "<\\/"), fonts)
