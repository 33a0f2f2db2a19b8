"""The tags that make PyScript run a program's compiled code."""

import json

from quadrille.site.inputs.markup import start_tag
from quadrille.site.inputs.plain_page import Script
from quadrille.site.packing.game_modules import Source
from quadrille.site.packing.program import Program

RUN = '__import__("sitecustomize").run'
# This imports asyncio, which takes a tenth of a second, so a game that never waits is spared it.
RUN_ASYNC = 'await __import__("_quadrille_tasks").run_main'


def launchers(program: Program, config: dict[str, object]) -> list[str]:
    """One for each of the program's roots."""
    scripts = program.page.scripts if program.page else [None]
    pairs = zip(program.roots, scripts, strict=True)
    return [_launcher(program, root, script, json.dumps(config)) for root, script in pairs]


def _launcher(program: Program, root: Source, script: Script | None, config: str) -> str:
    code = program.code
    may_wait = script.is_async if script else code.imports("asyncio")
    is_async = may_wait or code.authored[root.path].awaits
    says_when_ready = any(found.mentions_ready for found in code.authored.values())
    then_ready = root is program.roots[-1] and not says_when_ready
    module = "" if script else f"{root.package}.main"
    call = f"{RUN_ASYNC if is_async else RUN}({root.path!r}, {module!r}, then_ready={then_ready})"

    name = script.tag.name.removeprefix("m") if script else "script"
    attributes = dict(script.tag.attributes if script else {})
    attributes.pop("src", None)
    attributes |= {"async": str(is_async).lower(), "config": config}
    if name == "script":
        attributes["type"] = "py"
    return start_tag(name, attributes) + call.replace("<", "\\x3c") + f"</{name}>"
