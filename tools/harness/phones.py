"""A phone with no browser: the page's half of the protocol, for tests and the benchmark."""

import json
import secrets
import socket
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeAlias
from urllib.parse import urlsplit

import websocket
import zxingcpp
from PIL import Image

from p2p_arena import VERSION
from p2p_arena.peer.credentials.sodium import KEY_BYTES, Cipher, public_key_of, shared_secret
from p2p_arena.phones.connection import ciphers_from
from tools.harness.processes import PATIENCE, wait_for

Message: TypeAlias = dict[str, Any]


def link_in(picture: Image.Image) -> str | None:
    """What a camera reads from a QR code in it."""
    found = zxingcpp.read_barcode(picture)
    return found.text if found else None


class Page:
    """It encrypts what it says, and keeps what it has been sent."""

    def __init__(self, send: Callable[[bytes], object], version: str = VERSION) -> None:
        self.messages: list[Message] = []
        self.token = secrets.token_hex(16)
        self.touch: Message = {}
        self.send_frame, self._secret = send, secrets.token_bytes(KEY_BYTES)
        self.greeting = json.dumps({"version": version, "key": public_key_of(self._secret).hex()})
        self.ciphers: tuple[Cipher, Cipher] | None = None
        self._sent = self._received = 0
        self._turn = threading.RLock()

    def take(self, frame: bytes) -> None:
        if self.ciphers:
            plain = self.ciphers[1].decrypt(self._received, frame)
            assert plain, "the computer's frame does not decrypt"
            self._received += 1
            self.messages.append(json.loads(plain))
        elif (message := json.loads(frame)).get("key"):
            shared = shared_secret(self._secret, bytes.fromhex(message["key"]))
            self.ciphers = ciphers_from(shared or b"")
        else:
            self.messages.append(message)

    def say_bytes(self, plain: bytes) -> None:
        assert self.ciphers
        with self._turn:
            self._sent += 1
            self.send_frame(self.ciphers[0].encrypt(self._sent - 1, plain))

    def say(self, kind: str, /, **fields: object) -> None:
        self.say_bytes(json.dumps({"is": kind, **fields}).encode())

    def hold(self, **touch: object) -> None:
        with self._turn:
            self.touch = touch
            self.say("touching", touch=touch)

    def beat(self) -> None:
        with self._turn:
            self.hold(**self.touch)

    def last(self, *kinds: str) -> Message:
        return next((each for each in reversed(self.messages) if each.get("is") in kinds), {})

    @property
    def screen(self) -> Message:
        return self.last("inside", "outside")

    @property
    def problems(self) -> list[str]:
        return [each["code"] for each in self.messages if each.get("is") == "problem"]


class SocketPhone(Page):
    """A page on a real WebSocket, which keeps saying that it is there until it is closed."""

    def __init__(self, url: str) -> None:
        self.lobby_id, host = urlsplit(url).fragment, urlsplit(url).netloc
        self._socket = websocket.create_connection(f"ws://{host}/socket", PATIENCE)
        super().__init__(self._socket.send_binary)
        self.send_frame(self.greeting.encode())
        self.take(self._socket.recv_data()[1])
        self.closed = threading.Event()
        for work in (self._listen, self._keep_beating):
            threading.Thread(target=work, daemon=True).start()

    def join(self, name: str) -> None:
        self.say("hello", lobby_id=self.lobby_id)
        self.say("join", token=self.token, name=name)
        wait_for(lambda: self.screen.get("me"), f"{name} in the party")

    def close(self) -> None:
        self.closed.set()
        with suppress(OSError):
            if raw := self._socket.sock:
                raw.shutdown(socket.SHUT_RDWR)
                raw.close()

    def _listen(self) -> None:
        with suppress(OSError, websocket.WebSocketException):
            while isinstance(frame := self._socket.recv(), bytes):
                self.take(frame)
        self.closed.set()

    def _keep_beating(self) -> None:
        with suppress(OSError, websocket.WebSocketException):
            while not self.closed.wait(0.08):
                self.beat()
