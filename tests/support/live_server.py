"""`quadrille serve`, as an author runs it."""

import os
import re
import subprocess
import sys
import threading
from contextlib import ExitStack

import pytest

from quadrille.site.common.paths import BUNDLED

IN_CHECKOUT = (sys.executable, "-c", "from quadrille.site.cli import main; main()")


@pytest.fixture
def live_server():
    """Starts one, and gives its address and the lines that it goes on to print.

    It runs until the test has been judged: its pages poll it, and would report its going.
    """

    def start(*target, cwd, installed=None):
        command = [*([installed] if installed else IN_CHECKOUT), "serve", *target, "--port", "0"]
        environment = os.environ | ({} if installed else {"PYTHONPATH": str(BUNDLED / "py")})
        process = subprocess.Popen(command, cwd=cwd, env=environment, stdout=subprocess.PIPE)
        running.enter_context(process)
        running.callback(process.terminate)
        deadline = threading.Timer(120, process.terminate)  # so that waiting for a line ends
        deadline.start()
        running.callback(deadline.cancel)
        lines = (line.decode(errors="replace") for line in process.stdout)
        pattern = r"Play at (http://127\.0\.0\.1:\d+/)"
        return next(found[1] for line in lines if (found := re.match(pattern, line))), lines

    with ExitStack() as running:
        yield start
