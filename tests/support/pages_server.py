"""A stand-in for GitHub Pages, for benchmarks and tests: gzip, max-age=600, a chosen speed."""

import threading
import time
import zlib
from functools import lru_cache
from http import HTTPStatus

from quadrille.site.common.files import Files, gzipped
from quadrille.site.output.server import Handler, Server, content_type

COMPRESSED = ("text/", "image/svg", *(f"application/{n}" for n in ("javascript", "json", "wasm")))
CHUNK = 16_384


@lru_cache(maxsize=256)
def on_the_wire(path: str, body: bytes) -> tuple[bytes, dict[str, str]]:
    headers = {
        "Content-Type": content_type(path),
        "Cache-Control": "max-age=600",
        "ETag": f'"{zlib.crc32(body):x}"',
    }
    if content_type(path).startswith(COMPRESSED):
        return gzipped(body, level=6), headers | {"Content-Encoding": "gzip"}
    return body, headers


class PagesServer(Server):
    def __init__(self, site: Files, prefix: str = "/someone/quadrille/") -> None:
        super().__init__(lambda path: self.site.get(path), prefix=prefix)
        self.site = site
        self.bits_per_second: float | None = None  # shared by all connections
        self.sent: list[tuple[str, int]] = []  # each body's path and size on the wire
        self._line = threading.Lock()
        self._line_free_at = 0.0

    def warm_up(self) -> None:
        """Compress ahead, so that no measured request waits for it."""
        for path, body in self.site.items():
            on_the_wire(path, bytes(body))

    def respond(self, request: Handler, status: HTTPStatus, path: str, body: bytes) -> None:
        body, headers = on_the_wire(path, body)
        if status != HTTPStatus.OK:
            headers = headers | {"Cache-Control": "no-store"}
        elif request.headers["If-None-Match"] == headers["ETag"]:
            request.send_head(HTTPStatus.NOT_MODIFIED, len(body), headers)
            return
        request.send_head(status, len(body), headers)
        self.sent.append((path, len(body)))
        self.transmit(request, path, body)

    def transmit(self, request: Handler, path: str, body: bytes) -> None:
        at = 0
        while self.bits_per_second and at < len(body):
            chunk = body[at : at + CHUNK]
            with self._line:
                # A short overrun of sleep() is made up for; a pause between downloads is not.
                start = max(self._line_free_at, time.monotonic() - 0.005)
                done = self._line_free_at = start + len(chunk) * 8 / self.bits_per_second
            time.sleep(max(0, done - time.monotonic()))
            request.write(chunk)
            at += CHUNK
        request.write(body[at:])
