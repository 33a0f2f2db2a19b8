import queue
import threading
from http import HTTPStatus
from urllib.parse import unquote

from tests.support.bounded import as_long_as
from tests.support.pages_server import PagesServer


class FaultyServer(PagesServer):
    """Can break off or hold back the files whose paths hold a given text.

    `instead(path)` may give a status, headers and a body for any address. While `is_down`, each
    connection is dropped unanswered.
    """

    def __init__(self, site, **options):
        super().__init__(site, **options)
        self.breaks_off = None
        self.holds_back = None
        self.instead = lambda path: None
        self.is_down = False
        self.released = threading.Event()
        self._asked = queue.SimpleQueue()

    def verify_request(self, request, client_address):
        return not self.is_down

    def respond(self, request, status, path, body):
        self._asked.put(unquote(request.path))
        if self.is_down:  # a connection that the browser had opened ahead
            return
        if answer := self.instead(request.path.removeprefix(self.prefix)):
            request.send_head(HTTPStatus(answer[0]), len(answer[2]), answer[1])
            request.write(answer[2])
        else:
            super().respond(request, status, path, body)

    def wait_for(self, text):
        """The first address asked for that holds `text`."""
        asked = as_long_as(lambda: self._asked.get(timeout=20), limit=10_000)
        return next(address for address in asked if text in address)

    def transmit(self, request, path, body):
        half = len(body) // 2
        if self.breaks_off and self.breaks_off in path:
            request.write(body[:half])
        elif self.holds_back and self.holds_back in path:
            request.write(body[:half])
            self.released.wait(60)
            request.write(body[half:])
        else:
            super().transmit(request, path, body)

    def stop(self):
        self.shutdown()
        self.server_close()

    def times_sent(self, text):
        return sum(text in path for path, _ in self.sent)
