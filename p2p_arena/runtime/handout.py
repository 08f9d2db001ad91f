"""Handing the game out over the LAN, from when it is asked for until `close`."""

import sys
import tempfile
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from threading import Event, Thread

from p2p_arena.lan.addresses import RESCAN_EVERY, Interfaces
from p2p_arena.store.downloads import Download, downloads_in, own_manifest, write_zip
from p2p_arena.store.home import explain

BYTES_A_SECOND = 40e6
BYTES_A_SECOND_IN_A_MATCH = 3e6
"""Little enough to leave an ordinary Wi-Fi room for the match."""


class HandoutError(Exception):
    """There is nothing to hand out. The text says why, and what to do."""


class HandoutServer:
    """Serves a folder's downloads, and this copy of the game if it was itself a download."""

    def __init__(
        self,
        folder: Path,
        interfaces: Interfaces,
        page: Callable[[list[Download], str], str],
        port: int | None = None,
        in_a_match: Callable[[], bool] = lambda: False,
    ) -> None:
        """It may take seconds to zip the game, and raises `HandoutError` or `NetworkError`."""
        # It is slow to load, and few runs need it.
        from p2p_arena.lan.web_server import WebServer

        def bytes_a_second() -> float:
            return BYTES_A_SECOND_IN_A_MATCH if in_a_match() else BYTES_A_SECOND

        self._folders = [folder]
        with ExitStack() as stack:
            self._zip_this_copy(stack)
            if not self.downloads():
                raise HandoutError(
                    f"There are no downloads in {folder}. Copy the zips there, or build them on "
                    "Linux with: python3 tools/make_downloads.py"
                )
            server = WebServer(interfaces.bind, port, self.downloads, page, bytes_a_second)
            stack.callback(server.close)
            self._port, self._name = server.port, stack.enter_context(ExitStack())
            self._move_to(interfaces)
            closed = Event()
            following = Thread(target=self._follow, args=[closed], name="addresses", daemon=True)
            following.start()
            stack.callback(following.join)
            stack.callback(closed.set)
            self._stack = stack.pop_all()

    def downloads(self) -> list[Download]:
        """As the folder is now, so a zip that is copied in later is offered too."""
        found = {each.name: each for folder in self._folders for each in downloads_in(folder)}
        return list(found.values())

    def close(self) -> None:
        self._stack.close()

    def _follow(self, closed: Event) -> None:
        """Follow the machine to another address, or onto a network that it joins late."""
        while not closed.wait(RESCAN_EVERY):
            with suppress(OSError):
                if (interfaces := self.interfaces.rescanned()) != self.interfaces:
                    self._move_to(interfaces)

    def _move_to(self, interfaces: Interfaces) -> None:
        """`interfaces` changes last, so whoever sees that change finds the addresses ready."""
        from p2p_arena.lan.local_name import LocalName

        self.addresses = [f"{address}:{self._port}" for address in interfaces.addresses]
        self.named_address: str | None = None
        self._name.close()
        with suppress(OSError, RuntimeError):
            name = self._name.enter_context(closing(LocalName(interfaces, self._port))).name
            self.named_address = f"{name}:{self._port}"
        self.interfaces = interfaces

    def _zip_this_copy(self, stack: ExitStack) -> None:
        try:
            manifest = own_manifest()
            if manifest and all(each.name != manifest.name for each in self.downloads()):
                scratch = tempfile.TemporaryDirectory(
                    prefix="p2p-arena-", ignore_cleanup_errors=True
                )
                self._folders.insert(0, Path(stack.enter_context(scratch)))
                write_zip(manifest, Path(sys.prefix), self._folders[0])
        except OSError as error:
            where = f" ({error.filename})" if error.filename else ""
            raise HandoutError(
                f"Cannot zip this copy of the game: {explain(error)}{where}."
            ) from None
