"""The editions, and all that differs between them."""

from collections.abc import Callable
from typing import NamedTuple

from quadrille.site.pages import portable
from quadrille.site.pages.assets import Files
from quadrille.site.pages.fonts import FontPublisher, embed_font, link_font


class Edition(NamedTuple):
    name: str  # also its module in web/editions/
    page_name: str = ""  # what follows a folder in a link
    has_policy: bool = True
    publish_font: FontPublisher = link_font
    # How a page gets the files that it would fetch: as they are, or inside scripts.
    deliver: Callable[[str, Files], Files] = lambda _name, files: files
    worker: str = "sw"  # its module in web/worker/
    is_hosted: bool = True  # and so can fetch
    is_copy: bool = False  # with no lasting address, and so no 404 page, app manifest or worker
    saves_by_id: bool = False
    starts_ahead: bool = False  # whether its hub starts Python


WEB = Edition("web", starts_ahead=True)
LIVE = Edition("live", worker="retire")
EXPORT = Edition("export", page_name="index.html", is_copy=True, saves_by_id=True)
PORTABLE = Edition(
    "portable",
    page_name="index.html",
    has_policy=False,  # it makes its modules with inline scripts
    publish_font=embed_font,
    deliver=portable.carrier,
    is_hosted=False,
    is_copy=True,
)
