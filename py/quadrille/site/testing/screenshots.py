"""A picture of a game, 4 by 3. Every step has a time limit, since the game may hang its page."""

import contextlib
from pathlib import Path

from playwright.sync_api import Browser, Page, TimeoutError

from quadrille.site.testing.visit import OUTCOME, GameStartError, Visit, wait_until_ready

STEP_MS = 10_000
LONGEST_DRAWING_MS = 25_000
SCRIPT = Path(__file__).with_name("screenshots.js").read_text("utf-8")


def screenshot(browser: Browser, url: str, hue: int) -> bytes:
    size = {"width": 800, "height": 600}
    visit = Visit(browser, url, viewport=size, bypass_csp=True, color_scheme="dark")
    try:
        visit.context.add_init_script(SCRIPT)
        page = visit.context.new_page()
        page.goto(url)
        page.locator(OUTCOME).first.wait_for(state="attached")
        wait_until_ready(page)
        page.set_default_timeout(STEP_MS)
        if page.locator("#program #terminal").count():
            _pose_program(page, hue)
        return page.screenshot(animations="disabled")
    except TimeoutError:
        raise GameStartError("It stopped responding.") from None
    finally:
        visit.context.close()


def _pose_program(page: Page, hue: int) -> None:
    with contextlib.suppress(TimeoutError):  # some draw or print for ever
        page.wait_for_function("cover.hasSettled()", polling=200, timeout=LONGEST_DRAWING_MS)
    if problem := page.wait_for_function(f"[cover.pose({hue})]").json_value()[0]:
        raise GameStartError(problem)
