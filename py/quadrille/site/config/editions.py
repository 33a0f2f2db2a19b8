"""The editions, and all that differs between them."""

from typing import NamedTuple


class Edition(NamedTuple):
    name: str  # also its module in web/editions/
    page_name: str = ""  # what follows a folder in a link
    worker: str = "sw"  # its module in web/worker/
    can_fetch: bool = True  # or else its files are embedded in scripts
    is_copy: bool = False  # with no lasting address, and so no 404 page, app manifest or worker
    saves_by_id: bool = False
    has_offline_cache: bool = False  # if so, its hub also starts Python
    is_live: bool = False  # whether its pages reload after a rebuild

    def without_hub(self) -> "Edition":
        """A game that is all there is has no worker, and may be put at any address."""
        return (EXPORT if self.has_offline_cache else self)._replace(is_copy=True, saves_by_id=True)


WEB = Edition("web", has_offline_cache=True)
LIVE = Edition("live", worker="unregister", is_live=True)
EXPORT = Edition("export", page_name="index.html", is_copy=True, saves_by_id=True)
PORTABLE = Edition("portable", page_name="index.html", can_fetch=False, is_copy=True)
