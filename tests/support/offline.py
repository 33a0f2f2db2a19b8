"""Waiting for the service worker and its caches."""

from urllib.parse import urljoin

from playwright.sync_api import expect

from tests.support.visitor import until

KEPT = """async () => (await Promise.all((await caches.keys()).map(async (name) =>
  (await (await caches.open(name)).keys()).map((request) => request.url)))).flat()"""


def wait_until_kept(page):
    expect(page.locator("#offline")).to_be_visible(timeout=45_000)


def leave_until_the_worker_is_new(page, server):
    """A worker that DevTools watches, as Playwright does, is stopped for its successor even in the
    middle of a navigation, which then never ends. So the change is awaited outside its scope."""
    server.instead = {"/outside": (200, {"Content-Type": "text/html"}, b"")}.get
    page.goto(urljoin(server.url, "/outside"))
    page.evaluate(
        """async (scope) => {
          window.site = await navigator.serviceWorker.getRegistration(scope);
          await site.update();
        }""",
        server.url,
    )
    is_settled = "!site.installing && !site.waiting && site.active.state === 'activated'"
    until(page, lambda: page.evaluate(is_settled))
