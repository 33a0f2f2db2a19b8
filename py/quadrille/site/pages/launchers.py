"""The tag that makes PyScript run a page's compiled code."""

import json

from quadrille.site.bundle.imports import Source
from quadrille.site.bundle.pack import Bundle
from quadrille.site.common.markup import Tag, start_tag

RUN = '__import__("sitecustomize").run'
RUN_ASYNC = 'await __import__("_quadrille_tasks").run_main'


def launcher_tag(
    bundle: Bundle, script: Source, *, is_async: bool, replaces: Tag | None = None
) -> str:
    """It keeps the name and attributes of the tag that it `replaces` on a stock page."""
    name = replaces.name.removeprefix("m") if replaces else "script"
    attributes = dict(replaces.attributes) if replaces else {}
    attributes.pop("src", None)
    attributes |= {"async": str(is_async).lower(), "config": json.dumps(bundle.config)}
    if name == "script":
        attributes["type"] = "py"

    module = f"{script.package}.main" if script.package else ""
    is_last = script is [one for one in bundle.game.scripts if one.is_compiled and one.is_main][-1]
    call = f"{RUN_ASYNC if is_async else RUN}({script.path!r}, {module!r}, is_last={is_last})"
    return start_tag(name, attributes) + call.replace("<", "\\x3c") + f"</{name}>"
