"""A browser at a site, watched for whatever would spoil a player's game."""

import re
from contextlib import suppress
from typing import Any

from playwright.sync_api import Browser, ConsoleMessage, Error, Page, TimeoutError

TIMEOUT_MS = 30_000
OUTCOME = '[aria-busy="false"], #failure[open]'


class GameStartError(AssertionError):
    """The game showed its failure screen, or never became ready."""


class Visit:
    """`problems` gathers Python's and the page's errors, but for those that match `expects`."""

    def __init__(
        self, browser: Browser, url: str, *, expects: str = "(?!)", **options: Any
    ) -> None:
        self.url = url
        self.problems: list[str] = []
        options.setdefault("service_workers", "block")
        self.context = browser.new_context(**options)
        self.context.set_default_timeout(TIMEOUT_MS)
        self._expected = re.compile(expects)
        self.context.on("weberror", lambda error: self._note(str(error.error)))
        self.context.on("console", self._check_console)

    def stop_clock(self) -> None:
        self.context.clock.install(time=0)
        self.context.clock.pause_at(60)

    def latest_problems(self) -> list[str]:
        """With those that the last input caused, which may still be on their way."""
        for page in self.context.pages:
            with suppress(Error):  # it is closing or navigating
                page.locator(":root").wait_for(state="attached")  # `evaluate` could wait for ever
        return self.problems

    def _check_console(self, message: ConsoleMessage) -> None:
        address = message.location["url"]
        if message.type == "error" and not address.endswith("/favicon.ico"):
            is_file = message.text.startswith("Failed to load resource")
            self._note(f"{message.text}: {address}" if is_file else message.text)

    def _note(self, problem: str) -> None:
        if not self._expected.search(problem):
            self.problems.append(problem)


def wait_until_ready(page: Page) -> Page:
    try:
        page.locator(OUTCOME).first.wait_for(state="attached")
    except TimeoutError:
        raise GameStartError(f"{page.url} never became ready. Does it call ready()?") from None
    if page.locator("#failure[open]").count():
        parts = (page.text_content(f"#failure-{part}") for part in ("text", "cause"))
        raise GameStartError(f"{page.url} cannot start. " + "\n".join(filter(None, parts)))
    return page
