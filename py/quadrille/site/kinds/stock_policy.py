"""The content security policy of a stock page: as strict as its own code can bear."""

import re

from quadrille.site.inputs.markup import Tag
from quadrille.site.pages.policy import FIXED, pinned

EVALUATES = re.compile(r"\b(run_js|eval|Function)\b|\bset(Timeout|Interval)\(\s*[\"']")
HANDLER = "on(click|dblclick|key|mouse|pointer|touch|drag|drop|input|change|submit|load|error)"
MAKES_SCRIPTS = re.compile(
    rf"""<script|javascript:|\s{HANDLER}\w*=\\?["']|["'](script|{HANDLER}\w*)["']"""
)


def stock_policy(script: str, tags: list[Tag], programs: list[str], hosts: tuple[str, ...]) -> str:
    """`programs` is the page's Python and JavaScript, and `hosts` the other sites that it names.

    Inline styles are always allowed, because `pyscript.web` and `display` write them.
    """
    inline = [tag.text for tag in tags if tag.name == "script" and tag.text and _is_javascript(tag)]
    handlers = [
        value
        for tag in tags
        for key, value in tag.attributes.items()
        if key.startswith("on") or value.startswith("javascript:")
    ]
    programs = [*programs, *inline, *handlers]
    scripts = ["'self'", "'wasm-unsafe-eval'", *hosts]
    if any(map(EVALUATES.search, programs)):
        scripts.append("'unsafe-eval'")
    if any(map(MAKES_SCRIPTS.search, programs)):
        scripts.append("'unsafe-inline'")
    else:
        scripts += ["'unsafe-hashes'"] * bool(handlers)
        scripts += map(pinned, [script, *inline, *handlers])
    # What comes from another site may name yet others, as a font service's sheet does.
    anywhere = " https: wss:" * bool(hosts)
    return (
        f"default-src 'self' data: blob:{anywhere}; script-src {' '.join(scripts)}; "
        f"style-src 'self' 'unsafe-inline'{anywhere}; {FIXED}"
    )


def _is_javascript(tag: Tag) -> bool:
    return tag.attributes.get("type", "") not in ("py", "mpy")
