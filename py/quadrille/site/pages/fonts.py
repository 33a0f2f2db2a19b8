"""Publishing the fonts that a style sheet names."""

import base64
import re
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from quadrille.site.common.errors import BuildError
from quadrille.site.common.files import Files, Folder

# The failure screen's Hindi letters, cut from Noto Sans Devanagari. See docs/architecture.md.
HINDI_MESSAGES = Path(__file__).with_name("hindi-messages.woff2")
FONT = re.compile(r"""url\(["']?(@fontsource/[\w./-]+|[\w/-]+\.woff2)["']?\)""")

# From a font and the way to the site's root, to its address and the files to publish.
FontPublisher = Callable[[Path, str], tuple[str, Files]]


class Style(NamedTuple):
    css: str
    fonts: Files


def link_font(file: Path, root: str) -> tuple[str, Files]:
    folder = Folder("font", {file.name: file.read_bytes()})
    return f"{root}{folder.path}{file.name}", folder.files


def embed_font(file: Path, _root: str) -> tuple[str, Files]:
    """Browsers refuse a font from a parent folder on file://."""
    return f"data:font/woff2;base64,{base64.b64encode(file.read_bytes()).decode()}", {}


def has_devanagari(*texts: str) -> bool:
    return any(re.search("[\u0900-\u097f]", text) for text in texts)


def message_font(language: str) -> str:
    """In base64, for the page itself: when a download fails, its font's may have failed too."""
    is_hindi = language.split("-")[0].lower() == "hi"
    return base64.b64encode(HINDI_MESSAGES.read_bytes()).decode() if is_hindi else ""


def resolve_fonts(
    css: str, home: Path, node_modules: Path, root: str, publish: FontPublisher
) -> Style:
    """Point each font from "@fontsource/…", or from the folder `home`, at a published copy."""
    fonts: Files = {}

    def replace(match: re.Match[str]) -> str:
        is_packaged = match[1].startswith("@")
        file = (node_modules if is_packaged else home) / match[1]
        if file.is_file():
            address, files = publish(file, root)
            fonts.update(files)
            return f'url("{address}")'
        if is_packaged:
            raise BuildError(f"A style sheet names {match[1]}, which package.json does not bring.")
        return match[0]

    # The sheet goes inside a <style> element, which nothing in it may close.
    return Style(FONT.sub(replace, css).replace("</", "<\\/"), fonts)
