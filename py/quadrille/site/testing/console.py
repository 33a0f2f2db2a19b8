"""A plain program's page, as a test plays it."""

from playwright.sync_api import Page

LINES = "(lines) => lines.map((line) => line.textContent).join('\\n')"


class Console:
    def __init__(self, page: Page) -> None:
        self.page = page

    def answer(self, text: str) -> None:
        """Waits for a question, and types this."""
        self._wait()
        assert self.page.is_visible("#answer"), f"The program has ended:\n{self.log}"
        self.page.fill("#answer", text)
        self.page.press("#answer", "Enter")

    @property
    def log(self) -> str:
        """All that is shown, once the program asks something or has ended."""
        self._wait()
        text: str = self.page.locator("#log div").evaluate_all(LINES)
        return text

    def _wait(self) -> None:
        self.page.locator('#program:is([data-state="asking"], [data-state="ended"])').wait_for()
