"""The web server that hands out the game: one page, and the downloads that the page lists."""

import threading
import time
from collections.abc import Callable, Iterable, Iterator
from typing import Any, BinaryIO

from cheroot import wsgi

from p2p_arena.lan.addresses import PAGE_PORTS, NetworkError
from p2p_arena.store.downloads import Download

MAX_CONNECTIONS = 32
"""As many more may wait their turn. The rest are told that the server is busy."""
IDLE_SECONDS = 10
CHUNK_BYTES = 64 * 1024

_ALWAYS = [
    ("Content-Security-Policy", "default-src 'none'; img-src data:; style-src 'unsafe-inline'"),
    ("X-Content-Type-Options", "nosniff"),
    ("Cache-Control", "no-store"),
]


class _QuietServer(wsgi.Server):
    def error_log(self, msg: str = "", level: int = 20, traceback: bool = False) -> None:
        """It reports each broken connection, which is of no interest to a player."""


class WebServer:
    """It runs on threads of its own. All downloads together keep to `bytes_a_second()`."""

    def __init__(
        self,
        bind: str,
        port: int | None,
        downloads: Callable[[], list[Download]],
        page: Callable[[list[Download], str], str],
        bytes_a_second: Callable[[], float],
    ) -> None:
        """`page` takes the downloads and the browser's User-Agent, and gives HTML."""
        self._downloads, self._page, self._bytes_a_second = downloads, page, bytes_a_second
        self._next_chunk_at = 0.0
        self._turn = threading.Lock()
        self._closing = threading.Event()
        self._server = self._listen(bind, port)
        self.port = int(self._server.bind_addr[1])
        threading.Thread(target=self._server.serve, name="web server", daemon=True).start()

    def close(self) -> None:
        self._closing.set()
        self._server.stop()

    def _listen(self, bind: str, wanted: int | None) -> wsgi.Server:
        for port in [wanted] if wanted else [*PAGE_PORTS, 0]:
            server = _QuietServer(
                (bind, port),
                self._respond,
                numthreads=MAX_CONNECTIONS,
                server_name="P2P Arena",
                request_queue_size=MAX_CONNECTIONS,
                timeout=IDLE_SECONDS,
                shutdown_timeout=1,
                accepted_queue_size=MAX_CONNECTIONS,
                accepted_queue_timeout=0,
            )
            server.max_request_header_size, server.max_request_body_size = 16 * 1024, 1024
            try:
                server.prepare()
            except OSError:
                continue
            return server
        advice = " Choose another with --port, or leave it out." if wanted else ""
        raise NetworkError(
            f"Cannot listen on {f'port {wanted}' if wanted else 'any port'}.{advice}"
        )

    def _respond(self, request: dict[str, Any], start: Callable[..., object]) -> Iterable[bytes]:
        def begin(status: str, kind: str, size: int, *more: tuple[str, str]) -> None:
            start(status, [("Content-Type", kind), ("Content-Length", str(size)), *more, *_ALWAYS])

        method, path, downloads = request["REQUEST_METHOD"], request["PATH_INFO"], self._downloads()
        # The path is only ever compared with known names, and never reaches the file system.
        wanted = next((each for each in downloads if path == f"/{each.name}"), None)
        if method not in ("GET", "HEAD"):
            begin("405 Method Not Allowed", "text/plain", 0, ("Allow", "GET, HEAD"))
        elif path == "/":
            page = self._page(downloads, request.get("HTTP_USER_AGENT", "")).encode()
            begin("200 OK", "text/html; charset=utf-8", len(page))
            yield page * (method == "GET")
        elif wanted:
            with wanted.path.open("rb") as file:
                save = ("Content-Disposition", f'attachment; filename="{wanted.name}"')
                begin("200 OK", "application/zip", wanted.size, save)
                yield from self._paced(file) if method == "GET" else ()
        else:
            begin("404 Not Found", "text/plain", 0)

    def _paced(self, file: BinaryIO) -> Iterator[bytes]:
        while chunk := file.read(CHUNK_BYTES):
            with self._turn:
                now = time.monotonic()
                due = max(now, self._next_chunk_at)
                self._next_chunk_at = due + len(chunk) / self._bytes_a_second()
            if self._closing.wait(due - now):
                return
            yield chunk
