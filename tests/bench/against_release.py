"""Start-up, against another release's. Give it both dist/ folders, ours first, and the rounds."""

import sys
from collections import defaultdict
from pathlib import Path

from playwright.sync_api import sync_playwright

from quadrille.site.common.files import read_folder
from quadrille.site.config.site_toml import BUNDLED_GAMES
from quadrille.site.testing.chromium import ensure_chromium
from tests.bench.report import LINES, PHONE_SLOWDOWN
from tests.bench.starting import measure_cold, measure_via_hub
from tests.bench.table import HEADING, row
from tests.support.pages_server import PagesServer


def compare(folders: list[Path], rounds: int) -> None:
    """Each round starts every game in every way, with the two releases in turn."""
    ours, theirs = servers = [PagesServer({**read_folder(folder)}) for folder in folders]
    got = {server: defaultdict[str, list[float]](list) for server in servers}
    executable = ensure_chromium()
    for server in servers:
        server.warm_up()
    with ours.in_background(), theirs.in_background(), sync_playwright() as playwright:
        for slug in BUNDLED_GAMES * rounds:
            servers.reverse()
            for line, speed in LINES.items():
                for server in servers:
                    start = measure_cold(playwright.chromium, executable, server, slug, speed)
                    got[server][f"cold start, {line}"].append(start.ms)
                    got[server]["on the wire"].append(start.wire_bytes / 1e6)
            for slowdown in (1, PHONE_SLOWDOWN):
                for server in servers:
                    visit = measure_via_hub(playwright.chromium, executable, server, slug, slowdown)
                    for name, ms in visit._asdict().items():
                        got[server][f"{name}, slowed {slowdown}"].append(ms)
    print(HEADING)
    for name, values in got[ours].items():
        row(name, "MB" if name == "on the wire" else "ms", values, got[theirs][name])


if __name__ == "__main__":
    compare([Path(sys.argv[1]), Path(sys.argv[2])], int(sys.argv[3]))
