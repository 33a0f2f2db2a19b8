"""The hub's own JavaScript for saves, run under Node."""

import atexit
import json
import shutil
import subprocess
import tempfile
from functools import cache
from pathlib import Path

from quadrille.site.common.paths import WEB
from quadrille.site.toolchain import node


@cache
def _node():
    atexit.register(shutil.rmtree, folder := Path(tempfile.mkdtemp()))
    shutil.copytree(WEB, folder, dirs_exist_ok=True)
    shutil.copy(Path(__file__).with_name("hub_calls.js"), folder / "saves")
    (folder / "package.json").write_text('{"type": "module"}')
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    process = subprocess.Popen([*node.command("node"), folder / "saves/hub_calls.js"], **pipes)
    atexit.register(process.communicate)
    return process


def call_hub(function, *arguments):
    """Runs one of the functions in hub_calls.js."""
    print(json.dumps([function, *arguments]), file=_node().stdin, flush=True)
    return json.loads(_node().stdout.readline())
