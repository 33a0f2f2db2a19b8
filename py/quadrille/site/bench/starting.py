"""Start-up: time to `game-ready`, and bytes on the wire."""

import time
from typing import NamedTuple

from playwright.sync_api import BrowserType, Page

from quadrille.site.bench.pages_server import PagesServer

SETTLE_SECONDS = 1.5  # a browser is still busy for a moment after it launches
WHEN_READY = """() => new Promise((resolve) => {
  const report = () => resolve(performance.getEntriesByName("game-ready")[0].startTime);
  if (performance.getEntriesByName("game-ready").length) report();
  else addEventListener("game-ready", report);
  setTimeout(() => resolve(null), 90_000);
})"""


class Start(NamedTuple):
    ms: float
    wire_bytes: int


def open_game(page: Page, url: str) -> float:
    """Milliseconds from navigation to `game-ready`."""
    page.goto(url, wait_until="commit")
    ms: float | None = page.evaluate(WHEN_READY)
    if ms is None:
        raise TimeoutError(f"{url} did not start")
    return ms


def measure_start(
    chromium: BrowserType,
    executable: str,
    server: PagesServer,
    slug: str,
    speed: float | None,
    *,
    via_hub: bool = False,
) -> Start:
    """One start in a new browser, which has nothing cached and nothing compiled."""
    with chromium.launch(executable_path=executable) as browser:
        page = browser.new_page(viewport={"width": 1366, "height": 768})
        server.bits_per_second = speed
        if via_hub:
            page.goto(server.url)
            page.wait_for_selector("#offline")
        time.sleep(SETTLE_SECONDS)
        server.sent.clear()
        ms = open_game(page, f"{server.url}games/{slug}/?seed=1")
        return Start(ms, sum(size for _, size in server.sent))
