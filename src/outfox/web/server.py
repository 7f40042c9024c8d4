"""Serves a built site from memory, to this computer or to its local network."""

import errno
import socket
import sys
from collections.abc import Mapping
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from pathlib import PurePosixPath
from socketserver import ThreadingTCPServer

from outfox.errors import InputError

# Not `mimetypes`: on Windows it reads the registry, where .js is often plain text.
_CONTENT_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".json": "application/json",
    ".svg": "image/svg+xml",
    ".txt": "text/plain; charset=utf-8",
    ".wasm": "application/wasm",
    ".woff2": "font/woff2",
}


# Not HTTPServer, which first looks up this computer's name: on some networks that takes a minute.
class Server(ThreadingTCPServer):
    daemon_threads = True
    request_queue_size = 64  # a browser asks for many modules at once
    # On Windows, this option would let two servers share one port.
    allow_reuse_address = sys.platform != "win32"

    def __init__(self, files: Mapping[str, bytes], port: int, is_shared: bool = False) -> None:
        self.files = files
        try:
            super().__init__(("0.0.0.0" if is_shared else "127.0.0.1", port), _Handler)
        except OSError as error:
            busy = error.errno == errno.EADDRINUSE
            cause = "is in use, perhaps by another outfox web" if busy else "cannot be used"
            raise InputError(f"Port {port} {cause}. Choose another with --port.") from None

    @property
    def url(self) -> str:
        return f"http://localhost:{self.server_address[1]}/"

    @property
    def shared_url(self) -> str:
        return f"http://{local_address()}:{self.server_address[1]}/"

    def handle_error(self, request: object, client_address: object) -> None:
        """A browser that hangs up in the middle of a file is no error."""
        if not isinstance(error := sys.exc_info()[1], ConnectionError) and error:
            raise error


def local_address() -> str:
    """This computer's address on its network. Looking up its name often gives 127.0.1.1."""
    with socket.socket(type=socket.SOCK_DGRAM) as route:
        try:
            route.connect(("192.0.2.1", 9))  # only picks a route: nothing is sent
        except OSError:
            raise InputError("This computer is on no network. Connect it, and try again.") from None
        return str(route.getsockname()[0])


class _Handler(BaseHTTPRequestHandler):
    server: Server
    timeout = 120  # seconds; or each laptop that is shut would keep its threads
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_HEAD(self) -> None:
        self._send_headers()

    def do_GET(self) -> None:
        self.wfile.write(self._send_headers())

    def _send_headers(self) -> bytes:
        path = self.path.partition("?")[0]
        name = (path + "index.html" if path.endswith("/") else path).removeprefix("/")
        if name not in self.server.files:
            self.send_error(HTTPStatus.NOT_FOUND)
            return b""
        content = self.server.files[name]
        content_type = _CONTENT_TYPES.get(PurePosixPath(name).suffix, "application/octet-stream")
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", content_type)
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        return content

    def log_message(self, format: str, *args: object) -> None:
        """Stay quiet."""
