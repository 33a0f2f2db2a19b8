"""A static server on loopback, for a site held in memory."""

import errno
import os
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from mimetypes import MimeTypes
from socketserver import TCPServer
from typing import Any
from urllib.parse import quote, unquote, urlsplit

from quadrille.site.common.errors import BuildError
from quadrille.site.common.files import Content

HOST = "127.0.0.1"
# Python's own table, not the system's, which can be wrong: Windows may call .js plain text.
TYPES = MimeTypes()


def content_type(path: str) -> str:
    kind = TYPES.guess_type(path, strict=False)[0] or "application/octet-stream"
    return f"{kind}; charset=utf-8" if kind.startswith("text/") else kind


class Server(ThreadingHTTPServer):
    """Serves `find(path)` under `prefix`, and tells browsers to keep none of it."""

    # On Windows, reusing an address would share a taken port instead of failing.
    allow_reuse_address = os.name != "nt"
    request_queue_size = 64

    def __init__(
        self,
        find: Callable[[str], Content | None],
        port: int = 0,
        prefix: str = "/",
        on_post: Callable[[str], None] | None = None,
    ) -> None:
        self.find = find
        self.prefix = prefix
        self.on_post = on_post
        try:
            super().__init__((HOST, port), Handler)
        except OSError as error:
            reason = "is already in use" if error.errno == errno.EADDRINUSE else f"failed ({error})"
            raise BuildError(f"Port {port} {reason}. Choose another with --port.") from None

    def server_bind(self) -> None:
        """HTTPServer would look up this machine's name, which can stall macOS for half a minute."""
        TCPServer.server_bind(self)
        self.server_name, self.server_port = HOST, self.server_address[1]

    @property
    def url(self) -> str:
        return f"http://{HOST}:{self.server_port}{quote(self.prefix)}"

    def respond(self, request: "Handler", status: HTTPStatus, path: str, body: bytes) -> None:
        request.send_head(
            status, len(body), {"Content-Type": content_type(path), "Cache-Control": "no-store"}
        )
        request.write(body)

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exception(), ConnectionError):  # browsers hang up all the time
            super().handle_error(request, client_address)

    @contextmanager
    def in_background(self) -> Iterator[None]:
        threading.Thread(target=partial(self.serve_forever, 0.02), daemon=True).start()
        try:
            yield
        finally:
            self.shutdown()
            self.server_close()


class Handler(BaseHTTPRequestHandler):
    server: Server
    disable_nagle_algorithm = True

    def do_GET(self) -> None:
        url = urlsplit(self.path)
        full_path = unquote(url.path)
        inside = (full_path + "/").startswith(self.server.prefix)
        path = full_path[len(self.server.prefix) :]
        if full_path.endswith("/"):
            path += "index.html"
        if inside and (body := self.server.find(path)) is not None:
            self.server.respond(self, HTTPStatus.OK, path, bytes(body))
        elif inside and self.server.find(f"{path}/index.html".lstrip("/")) is not None:
            location = f"{url.path}/?{url.query}".removesuffix("?")
            self.send_head(HTTPStatus.MOVED_PERMANENTLY, 0, {"Location": location})
        else:
            page = self.server.find("404.html") if inside else None
            self.server.respond(self, HTTPStatus.NOT_FOUND, "404.html", bytes(page or b"Not found"))

    def do_POST(self) -> None:
        """Only our own pages may post, not any site that the author has open."""
        ours = [f"http://{host}:{self.server.server_port}" for host in (HOST, "localhost")]
        length = self.headers.get("Content-Length", "")
        if self.server.on_post and self.headers["Origin"] in ours and length.isdecimal():
            self.server.on_post(self.rfile.read(int(length)).decode(errors="replace"))
            self.send_head(HTTPStatus.OK, 0, {})
        else:
            self.send_head(HTTPStatus.FORBIDDEN, 0, {})

    def do_HEAD(self) -> None:
        self.do_GET()

    def send_head(self, status: HTTPStatus, length: int, headers: dict[str, str]) -> None:
        self.send_response(status)
        for name, value in (headers | {"Content-Length": str(length)}).items():
            self.send_header(name, value)
        self.end_headers()

    def write(self, body: bytes) -> None:
        if self.command != "HEAD":
            self.wfile.write(body)

    def log_message(self, format: str, *args: Any) -> None:
        """Requests are not worth a line each."""
