"""The downloads over HTTP, all together at a limited rate."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress

from tornado.iostream import StreamClosedError

from p2p_arena.lan.web import base
from p2p_arena.store.downloads import Download

CHUNK_BYTES = 64 * 1024


class Downloads:
    """One page, and the files that it lists."""

    def __init__(
        self,
        files: Callable[[], list[Download]],
        page: Callable[[list[Download], str], str],
        bytes_a_second: Callable[[], float],
    ) -> None:
        """`page` takes the downloads and the browser's User-Agent, and gives HTML."""
        self.withdrawn = False
        self._files, self._page, self._bytes_a_second = files, page, bytes_a_second
        self._next_chunk_at = 0.0

    def write_page(self, handler: base.Guarded) -> None:
        handler.write(self._page(self._files(), handler.request.headers.get("User-Agent", "")))

    async def write_file(self, handler: base.Guarded, name: str) -> None:
        # The name is only ever compared with known ones, and never reaches the file system.
        wanted = next((each for each in self._files() if each.name == name), None)
        if not wanted:
            handler.refuse(404)
        with wanted.path.open("rb") as file, suppress(StreamClosedError, TimeoutError):
            handler.set_header("Content-Type", "application/zip")
            handler.set_header("Content-Length", wanted.size)
            handler.set_header("Content-Disposition", f'attachment; filename="{wanted.name}"')
            left = wanted.size if handler.request.method == "GET" else 0
            await handler.flush()
            while left and not self.withdrawn and (chunk := file.read(min(left, CHUNK_BYTES))):
                await asyncio.sleep(self._wait_for(len(chunk)))
                handler.write(chunk)
                await asyncio.wait_for(asyncio.shield(handler.flush()), base.IDLE_SECONDS)
                left -= len(chunk)
        handler.detach().close()

    def _wait_for(self, size: int) -> float:
        now = time.monotonic()
        due = max(now, self._next_chunk_at)
        self._next_chunk_at = due + size / self._bytes_a_second()
        return due - now
