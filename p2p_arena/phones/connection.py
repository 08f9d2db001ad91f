"""One page's connection: its keys, its limits, and what it was last shown."""

from typing import Protocol

from msgspec import MsgspecError, json

from p2p_arena import VERSION
from p2p_arena.peer.credentials.sodium import KEY_BYTES, Cipher, public_key_of, shared_secret
from p2p_arena.peer.rate_limit import TokenBucket
from p2p_arena.phones.messages import FromPhone, Greeting, Problem, Shown, ToPhone
from p2p_arena.sim.core import Seconds

MAX_FRAME_BYTES = 4096
FRAMES_AT_ONCE, FRAMES_PER_SECOND = 400, 150
"""A page sends up to 70 a second, and a Wi-Fi that has stalled delivers them all at once."""

_DECODER: json.Decoder[FromPhone] = json.Decoder(FromPhone)


class Transport(Protocol):
    """A WebSocket, or a series of POSTs. Frames arrive whole and in order."""

    @property
    def address(self) -> str: ...
    def send(self, frame: bytes) -> None: ...
    def hang_up(self) -> None: ...


def ciphers_from(shared: bytes) -> tuple[Cipher, Cipher]:
    """From the phone, and to it. The keys are ChaCha20's own stream, as the page has no hash."""
    stream = Cipher(shared).encrypt(0, bytes(2 * KEY_BYTES))
    return Cipher(stream[:KEY_BYTES]), Cipher(stream[KEY_BYTES : 2 * KEY_BYTES])


class Connection:
    """Each frame's number is its nonce, so one that is repeated, lost or altered does not open."""

    def __init__(self, transport: Transport, secret: bytes, now: Seconds) -> None:
        self.address = transport.address
        self.heard_at = self.opened_at = now
        self.closed = False
        self._transport, self._secret = transport, secret
        self._ciphers: tuple[Cipher, Cipher] | None = None
        self._received = self._sent = 0
        self._frames = TokenBucket(FRAMES_AT_ONCE, FRAMES_PER_SECOND, now)
        self._shown: dict[type, Shown] = {}

    def read(self, frame: bytes, now: Seconds) -> FromPhone | None:
        """It gives None for the greeting, and for a frame that ends the connection."""
        self.heard_at = now
        if not self._frames.spend(now):
            self.close("flood")
        elif len(frame) > MAX_FRAME_BYTES:
            self.close("too_long")
        elif not self.closed:
            try:
                return self._open(frame)
            except (MsgspecError, ValueError, RecursionError):
                self.close("malformed")
        return None

    def _open(self, frame: bytes) -> FromPhone | None:
        if not self._ciphers:
            self._greet(json.decode(frame, type=Greeting))
            return None
        if (plain := self._ciphers[0].decrypt(self._received, frame)) is None:
            raise ValueError("the frame does not decrypt")
        self._received += 1
        return _DECODER.decode(plain)

    def _greet(self, greeting: Greeting) -> None:
        if greeting.version != VERSION:
            self._transport.send(json.encode(Greeting(VERSION)))
            self.close()
            return
        if not (shared := shared_secret(self._secret, bytes.fromhex(greeting.key))):
            raise ValueError("the key is a weak one")
        self._ciphers = ciphers_from(shared)
        self._transport.send(json.encode(Greeting(VERSION, public_key_of(self._secret).hex())))

    def send(self, message: ToPhone) -> None:
        if self._ciphers and not self.closed:
            self._transport.send(self._ciphers[1].encrypt(self._sent, json.encode(message)))
            self._sent += 1

    def show(self, message: Shown, *, instead_of: type = object) -> None:
        """It is sent unless the page has it already."""
        if self._ciphers and self._shown.get(type(message)) != message:
            self._shown[type(message)] = message
            self._shown.pop(instead_of, None)
            self.send(message)

    def close(self, code: str | None = None) -> None:
        if self.closed:
            return
        if code and self._ciphers:
            self.send(Problem(code, final=True))
        elif code:
            self._transport.send(json.encode(Problem(code, final=True)))
        self.closed = True
        self._transport.hang_up()
