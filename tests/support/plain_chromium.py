"""Chromium through plain DevTools. Playwright keeps every tab visible, so none can freeze."""

import json
import os
import re
import subprocess
import time
from contextlib import closing, contextmanager
from itertools import count

from websocket import create_connection

from quadrille.site.pytest_plugin import CHROMIUM_FLAGS
from quadrille.site.testing.chromium import find_chromium
from tests.support.bounded import as_long_as

QUIET = "--no-first-run --disable-background-networking --disable-component-update --disable-sync"


class Tab:
    def __init__(self, send, url):
        self._send = send
        self._target = send("Target.createTarget", {"url": url})
        self._session = send("Target.attachToTarget", self._target | {"flatten": True})

    def send(self, method, **params):
        return self._send(method, params, **self._session)

    def evaluate(self, script):
        return self.send("Runtime.evaluate", expression=script).get("result", {}).get("value")

    def wait_for(self, script):
        for _ in range(600):
            if self.evaluate(script):
                return
            time.sleep(0.05)
        raise TimeoutError(script)

    def close(self):
        self._send("Target.closeTarget", self._target)


@contextmanager
def plain_chromium(profile):
    """Gives the function that opens a tab, in front of the others."""
    command = [find_chromium(), "--headless", "--remote-debugging-port=0", *QUIET.split()]
    command += CHROMIUM_FLAGS
    command += [f"--user-data-dir={profile}", "about:blank"]
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        command.append("--no-sandbox")
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            url = next(
                found[0] for line in process.stderr if (found := re.search(r"ws://\S+", line))
            )
            with closing(create_connection(url, timeout=30, suppress_origin=True)) as socket:
                numbers = count()

                def send(method, params, **session):
                    number = next(numbers)
                    socket.send(
                        json.dumps({"id": number, "method": method, "params": params, **session})
                    )
                    heard = map(json.loads, as_long_as(socket.recv))
                    return next(one for one in heard if one.get("id") == number).get("result", {})

                yield lambda address: Tab(send, address)
        finally:
            process.terminate()
