"""Today's kit and the last release's, each with its hub's own JavaScript under Node."""

import atexit
import json
import shutil
import subprocess
import tempfile
from functools import cache, cached_property
from pathlib import Path

from quadrille.site.common.paths import BUNDLED
from quadrille.site.toolchain import node

LAST_RELEASE = BUNDLED / "tests/fixtures/release-e7bdf99.tar.xz"
SAVES = "quadrille/site/web/saves"


@cache
def _scratch():
    atexit.register(shutil.rmtree, folder := Path(tempfile.mkdtemp()))
    (folder / "package.json").write_text('{"type": "module"}')
    return folder


class Kit:
    def __init__(self, name):
        self.name = name
        self.pure_modules = {}  # which its tabs share

    @cached_property
    def folder(self):
        """What Python imports `quadrille` from."""
        if self is TODAY:
            return BUNDLED / "py"
        shutil.unpack_archive(LAST_RELEASE, _scratch() / self.name)
        return _scratch() / self.name / "py"

    @cached_property
    def _node(self):
        scripts = shutil.copytree(self.folder / SAVES, _scratch() / f"{self.name}-hub")
        shutil.copy(Path(__file__).with_name("hub_calls.js"), scripts)
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
        process = subprocess.Popen([*node.command("node"), scripts / "hub_calls.js"], **pipes)
        atexit.register(process.communicate)
        return process

    def hub(self, call, *arguments):
        """Runs one of the functions in hub_calls.js."""
        print(json.dumps([call, *arguments]), file=self._node.stdin, flush=True)
        return json.loads(self._node.stdout.readline())


TODAY, RELEASED = Kit("today"), Kit("released")
