import queue
import threading
from urllib.parse import unquote

from quadrille.site.bench.pages_server import PagesServer


class FaultyServer(PagesServer):
    """Can break off or hold back the files whose paths hold a given text."""

    def __init__(self, site):
        super().__init__(site)
        self.breaks_off = None
        self.holds_back = None
        self.released = threading.Event()
        self._asked = queue.SimpleQueue()

    def respond(self, request, status, path, body):
        self._asked.put(unquote(request.path))
        super().respond(request, status, path, body)

    def wait_for(self, text):
        """The first address asked for that holds `text`."""
        while text not in (address := self._asked.get(timeout=20)):
            pass
        return address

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
