"""The two ways in which a phone's frames travel: a WebSocket, or POSTs where that is blocked."""

import secrets
import struct
import time
from collections.abc import Iterator
from typing import Any

from tornado.websocket import WebSocketClosedError, WebSocketHandler

from p2p_arena.lan.web import base
from p2p_arena.phones.hub import PhoneHub

MAX_UNSENT_BYTES = 512 * 1024
"""A phone that reads nothing is hung up on, before it fills the memory."""
MAX_MAILBOXES, MAILBOXES_PER_ADDRESS = 128, 40

_LENGTH = struct.Struct(">I")
_KEY_BYTES = 16


class PhoneSocket(base.Guarded, WebSocketHandler):
    _unsent = 0

    def prepare(self) -> None:
        super().prepare()
        self._hub: PhoneHub = self.settings["hub"]() or self.refuse(404)

    @property
    def address(self) -> str:
        return str(self.request.remote_ip)

    def open(self, *args: str, **kwargs: str) -> None:
        self.set_nodelay(True)
        self._hub.opened(self, time.perf_counter())

    def on_message(self, message: str | bytes) -> None:
        frame = message.encode() if isinstance(message, str) else message
        self._hub.receive(self, frame, time.perf_counter())

    def on_close(self) -> None:
        self._hub.closed(self)

    def send(self, frame: bytes) -> None:
        def sent(future: Any) -> None:
            self._unsent -= len(frame)
            if not future.cancelled():
                future.exception()

        self._unsent += len(frame)
        try:
            if self._unsent > MAX_UNSENT_BYTES:
                raise WebSocketClosedError
            self.write_message(frame, binary=True).add_done_callback(sent)
        except WebSocketClosedError:
            self.close()

    def hang_up(self) -> None:
        self.close()


class Mailbox:
    """What waits for one page's next POST."""

    def __init__(self, address: str) -> None:
        self.address, self.used_at = address, time.perf_counter()
        self.waiting = bytearray()
        self.hung_up = False

    def send(self, frame: bytes) -> None:
        self.hung_up = self.hung_up or len(self.waiting) > MAX_UNSENT_BYTES
        if not self.hung_up:
            self.waiting += _LENGTH.pack(len(frame)) + frame

    def hang_up(self) -> None:
        self.hung_up = True


class PhonePosts(base.Guarded):
    """A body is a mailbox's key, which is zeros at first, and then frames after their lengths."""

    def post(self) -> None:
        hub: PhoneHub = self.settings["hub"]() or self.refuse(404)
        boxes: dict[bytes, Mailbox] = self.settings["mailboxes"]
        body, now = self.request.body, time.perf_counter()
        key, address = body[:_KEY_BYTES], str(self.request.remote_ip)
        if key == bytes(_KEY_BYTES):
            key = self._open(hub, boxes, address, now)
        if not (box := boxes.get(key)) or box.address != address:
            self.refuse(410, "This connection has ended.")
        box.used_at = now
        for frame in _frames_in(body[_KEY_BYTES:]):
            if not box.hung_up:
                hub.receive(box, frame, now)
        self.set_header("Content-Type", "application/octet-stream")
        self.write(key + box.waiting)
        box.waiting.clear()
        if box.hung_up:
            hub.closed(boxes.pop(key))

    def _open(self, hub: PhoneHub, boxes: dict[bytes, Mailbox], address: str, now: float) -> bytes:
        for stale in [key for key, box in boxes.items() if now - box.used_at > base.IDLE_SECONDS]:
            hub.closed(boxes.pop(stale))
        from_there = sum(box.address == address for box in boxes.values())
        if len(boxes) >= MAX_MAILBOXES or from_there >= MAILBOXES_PER_ADDRESS:
            self.refuse(503, "This computer has too many connections.")
        boxes[key := secrets.token_bytes(_KEY_BYTES)] = Mailbox(address)
        hub.opened(boxes[key], now)
        return key


def _frames_in(data: bytes) -> Iterator[bytes]:
    at = 0
    while at < len(data):
        end = at + _LENGTH.size + int.from_bytes(data[at : at + _LENGTH.size])
        yield data[at + _LENGTH.size : end]
        at = end
