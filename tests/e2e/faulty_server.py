import threading

from quadrille.site.pages_server import PagesServer


class FaultyServer(PagesServer):
    """Can break off or hold back the files whose paths hold a given text."""

    def __init__(self, site):
        super().__init__(site)
        self.breaks_off = None
        self.holds_back = None
        self.released = threading.Event()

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
