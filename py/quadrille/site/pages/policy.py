"""Content security policies: a strict one for templates, and what a stock page can bear."""

import base64
import hashlib
import re
from collections.abc import Iterable

from quadrille.site.inputs.markup import Tag

EVALUATES = re.compile(r"\b(run_js|eval|Function)\b|\bset(Timeout|Interval)\(\s*[\"']")
HANDLER = "on(click|dblclick|key|mouse|pointer|touch|drag|drop|input|change|submit|load|error)"
MAKES_SCRIPTS = re.compile(
    rf"""<script|javascript:|\s{HANDLER}\w*=\\?["']|["'](script|{HANDLER}\w*)["']"""
)
ORIGIN = re.compile(r"""(?:\b(?:https|wss):|["'(])//([a-z0-9][a-z0-9.-]*\.[a-z]{2,}(?::\d+)?)""")
FIXED = "object-src 'none'; base-uri 'self'"


def strict_policy(
    script: str,
    css: str,
    *,
    may_eval: bool = False,
    hosts: Iterable[str] = (),
    script_hashes: Iterable[str] = (),
    style_hashes: Iterable[str] = (),
    images: str = "'self' data:",
) -> str:
    scripts = " ".join([_pinned(script), *sorted(script_hashes)])
    styles = " ".join([_pinned(css), *sorted(style_hashes)])
    others = "".join(f" {host}" for host in hosts)
    evaluation = " 'unsafe-eval'" * may_eval
    return (
        f"default-src 'self'{others}; "
        f"script-src 'self' 'wasm-unsafe-eval'{evaluation} {scripts}{others}; "
        f"style-src 'self' {styles}; img-src {images}; {FIXED}; form-action 'none'"
    )


def hosts_in(texts: Iterable[str]) -> list[str]:
    return sorted({host for text in texts for host in ORIGIN.findall(text)})


def plain_policy(script: str, tags: list[Tag], programs: list[str], hosts: list[str]) -> str:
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
        scripts += map(_pinned, [script, *inline, *handlers])
    # What comes from another site may name yet others, as a font service's sheet does.
    anywhere = " https: wss:" * bool(hosts)
    return (
        f"default-src 'self' data: blob:{anywhere}; script-src {' '.join(scripts)}; "
        f"style-src 'self' 'unsafe-inline'{anywhere}; {FIXED}"
    )


def _is_javascript(tag: Tag) -> bool:
    return tag.attributes.get("type", "") not in ("py", "mpy")


def _pinned(text: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"
