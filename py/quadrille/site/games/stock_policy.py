"""The content security policy of a stock page: as strict as its own code can bear."""

import re

from quadrille.site.bundle.game_code import GameCode
from quadrille.site.common.markup import Tag
from quadrille.site.pages.policy import FIXED, hosts_in, pinned

# Python is judged by its syntax tree. The build cannot parse JavaScript, so that is searched.
EVALUATES = re.compile(r"\b(run_js|eval|Function)\b|\bset(Timeout|Interval)\(\s*[\"']")
HANDLER = "on(click|dblclick|key|mouse|pointer|touch|drag|drop|input|change|submit|load|error)"
MAKES_SCRIPTS = re.compile(
    rf"""<script|javascript:|\s{HANDLER}\w*=\\?["']|["'](script|{HANDLER}\w*)["']"""
)


def stock_policy(
    script: str, tags: list[Tag], code: GameCode, modules: list[str], addressing: list[str]
) -> str:
    """`modules` is the folder's JavaScript, and `addressing` all else that may name another site.

    Inline styles are always allowed, because `pyscript.web` and `display` write them.
    """
    inline = inline_javascript(tags)
    handlers = [
        value
        for tag in tags
        for key, value in tag.attributes.items()
        if key.startswith("on") or value.startswith("javascript:")
    ]
    # Python can hand any of its strings to the page, as markup, script or address.
    strings = [f'"{text}"' for found in code.authored.values() for text in found.texts]
    programs = [*strings, *modules, *inline, *handlers]
    hosts = hosts_in([*strings, *modules, *inline, *(f'"{text}' for text in addressing)])
    scripts = ["'self'", "'wasm-unsafe-eval'", *hosts]
    if _python_evaluates(code) or any(map(EVALUATES.search, programs)):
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


def inline_javascript(tags: list[Tag]) -> list[str]:
    scripts = (tag for tag in tags if tag.name == "script" and tag.text)
    return [tag.text for tag in scripts if tag.attributes.get("type") not in ("py", "mpy")]


def _python_evaluates(code: GameCode) -> bool:
    """Whether it has JavaScript compile text. Python's own `eval` is not the policy's concern."""
    return code.says("eval") or any(
        any(use.endswith((".run_js", ".eval", ".Function")) for use in found.uses)
        or any(function in ("setTimeout", "setInterval") for function, _ in found.calls)
        for found in code.authored.values()
    )
