"""Style sheets: joining them, and publishing the fonts that they name."""

import base64
import re
from pathlib import Path
from typing import NamedTuple

from quadrille.site.errors import BuildError
from quadrille.site.output import Files, Folder

FONT = re.compile(r"""url\(["']?(@fontsource/[\w./-]+)["']?\)""")


class Style(NamedTuple):
    css: str
    fonts: Files


def resolve_fonts(css: str, node_modules: Path, root: str, *, embed: bool) -> Style:
    """Point each `url("@fontsource/…")` at a published copy of that font.

    Browsers refuse a font from a parent folder on file://, so the portable build embeds them.
    """
    fonts: Files = {}

    def replace(match: re.Match[str]) -> str:
        file = node_modules / match[1]
        if not file.is_file():
            raise BuildError(f"A style sheet names {match[1]}, which package.json does not bring.")
        if embed:
            return f'url("data:font/woff2;base64,{base64.b64encode(file.read_bytes()).decode()}")'
        folder = Folder("font", {file.name: file.read_bytes()})
        fonts.update(folder.files)
        return f'url("{root}{folder.path}{file.name}")'

    # The sheet goes inside a <style> element, which nothing in it may close.
    return Style(FONT.sub(replace, css).replace("</", "<\\/"), fonts)
