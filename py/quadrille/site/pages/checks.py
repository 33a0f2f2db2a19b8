"""Errors in a page that a browser would pass over in silence."""

import posixpath
import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from urllib.parse import unquote

from quadrille.site.common.files import Files, text_of
from quadrille.site.common.markup import Tag, is_runtime
from quadrille.site.common.urls import file_named, url_of, urls_in_css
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


def urls_in_tags(tags: list[Tag]) -> Iterator[str]:
    for tag in tags:
        if is_runtime(tag) or tag.attributes.get("type") in ("py", "mpy"):
            continue
        is_loaded = tag.name in ("image", "use") or re.search(
            "stylesheet|icon", tag.attributes.get("rel", "")
        )
        for key in ("src", "poster", "href") if is_loaded else ("src", "poster"):
            yield tag.attributes.get(key, "")
        yield from urls_in_css(tag.text if tag.name == "style" else tag.attributes.get("style", ""))


def remote_imports(script: str) -> list[str]:
    """The modules that it takes from other sites."""
    return re.findall(r"""(?:\bfrom|\bimport\s*\(?)\s*["'](https://[^"']+)""", script)


def missing_files(
    label: str, urls: Iterable[str], files: Collection[str], folder: str = ""
) -> Iterator[str]:
    """`urls` are relative to `folder`, within the game's."""
    by_lower_case = {name.lower(): name for name in files}
    for url in dict.fromkeys(urls):
        path = unquote(re.split("[?#]", url)[0])
        name = file_named(url, folder)
        if re.match("(https?:)?//", url):
            yield f"{label}: {url} cannot be self-hosted, so it needs the network."
        elif not path or re.match(r"[a-z]+:|@fontsource/|\.\./\.\./", path) or name in files:
            continue
        elif posixpath.join(folder, url) in files:
            yield f'{label}: write "{url}" as "{url_of(url)}", as it is an address.'
        elif other := by_lower_case.get(name.lower()):
            yield f'{label}: "{url}" differs in letter case from the file {other}.'
        else:
            yield f'{label}: "{url}" is missing from the game\'s folder.'


def missing_from_css(game_label: str, name: str, css: str, assets: Files) -> Iterator[str]:
    return missing_files(f"{game_label}/{name}", urls_in_css(css), assets, posixpath.dirname(name))


def missing_from_style_sheets(game_label: str, assets: Files) -> Iterator[str]:
    for name, file in assets.items():
        if name.endswith(".css"):
            yield from missing_from_css(game_label, name, text_of(file), assets)
