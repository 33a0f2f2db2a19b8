"""Mistakes in a page that a browser would pass over in silence."""

import posixpath
import re
from collections import Counter
from collections.abc import Collection, Iterator
from urllib.parse import unquote

from quadrille.site.common.markup import Tag, is_runtime
from quadrille.site.common.urls import address_of, addresses_in_css, file_named
from quadrille.site.pages.templating import TEMPLATES


def clashing_ids(label: str, tags: list[Tag]) -> Iterator[str]:
    shell = "".join(
        (TEMPLATES / n).read_text("utf-8")
        for n in ("game.html", "tools.html", "page-data.html", "screens.html")
    )
    counts = Counter(tag.attributes.get("id") for tag in tags)
    for name in re.findall(r' id="([\w-]+)"', shell):
        if counts[name] > 1:
            yield f'{label}: the id "{name}" is used by the shell around the game. Choose another.'


def addresses_in_tags(tags: list[Tag]) -> Iterator[str]:
    for tag in tags:
        if is_runtime(tag) or tag.attributes.get("type") in ("py", "mpy"):
            continue
        is_loaded = tag.name in ("image", "use") or re.search(
            "stylesheet|icon", tag.attributes.get("rel", "")
        )
        for key in ("src", "poster", *["href"] * bool(is_loaded)):
            yield tag.attributes.get(key, "")
        yield from addresses_in_css(
            tag.text if tag.name == "style" else tag.attributes.get("style", "")
        )


def addresses_imported(script: str) -> list[str]:
    """The modules that it takes from other sites."""
    return re.findall(r"""(?:\bfrom|\bimport\s*\(?)\s*["'](https://[^"']+)""", script)


def missing_files(
    label: str, addresses: Iterator[str] | list[str], files: Collection[str], folder: str = ""
) -> Iterator[str]:
    """`addresses` are relative to `folder`, within the game's."""
    by_lower_case = {name.lower(): name for name in files}
    for address in dict.fromkeys(addresses):
        path = unquote(re.split("[?#]", address)[0])
        name = file_named(address, folder)
        if re.match("(https?:)?//", address):
            yield f"{label}: {address} cannot be self-hosted, so it needs the network."
        elif not path or re.match(r"[a-z]+:|@fontsource/|\.\./\.\./", path) or name in files:
            continue
        elif posixpath.join(folder, address) in files:
            yield f'{label}: write "{address}" as "{address_of(address)}", as it is an address.'
        elif other := by_lower_case.get(name.lower()):
            yield f'{label}: "{address}" differs in letter case from the file {other}.'
        else:
            yield f'{label}: "{address}" is missing from the game\'s folder.'
