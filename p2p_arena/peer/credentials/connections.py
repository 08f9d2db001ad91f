"""The encryption of a link's streams, whose keys come from the ticket that a door gave.

Each connection of each stream has its own key in each direction. A frame's nonce is the count of
the frames before it, which is not sent. So a frame decrypts only in its own place.
"""

from collections.abc import Callable

from p2p_arena.peer.credentials.sodium import Cipher, derive_key

_ATTEMPT_BYTES = 4


class Connection:
    """One end of one connection of a stream."""

    __slots__ = ("_incoming", "_outgoing", "_received", "_sent")

    def __init__(self, outgoing: Cipher, incoming: Cipher) -> None:
        self._outgoing, self._incoming = outgoing, incoming
        self._sent = self._received = 0

    def send(self, frame: bytes, transmit: Callable[[bytes], bool]) -> None:
        """`transmit` takes the encrypted frame, and is false if none of it was or will be sent."""
        if transmit(self._outgoing.encrypt(self._sent, frame)):
            self._sent += 1

    def decrypt(self, data: bytes) -> bytes | None:
        """It is None for anything but the other end's next frame."""
        if (frame := self._incoming.decrypt(self._received, data)) is not None:
            self._received += 1
        return frame


class StreamKeys:
    """One end's keys for one stream. It never makes the same connection twice."""

    def __init__(self, ticket: bytes, stream: int) -> None:
        self._ticket, self._stream = ticket, stream
        self._attempt = 0

    def dial(self) -> tuple[bytes, Connection]:
        """The proof that must be sent first, and the guest's end of a new connection."""
        self._attempt += 1
        attempt = self._attempt.to_bytes(_ATTEMPT_BYTES)
        connection = Connection(self._cipher(b"guest", attempt), self._cipher(b"host", attempt))
        return attempt + self._cipher(b"proof", attempt).encrypt(0, b""), connection

    def accept(self, proof: bytes) -> Connection | None:
        """The host's end. A proof is good only once, so overhearing it is of no use."""
        attempt, tag = proof[:_ATTEMPT_BYTES], proof[_ATTEMPT_BYTES:]
        number = int.from_bytes(attempt)
        if number <= self._attempt or self._cipher(b"proof", attempt).decrypt(0, tag) != b"":
            return None
        self._attempt = number
        return Connection(self._cipher(b"host", attempt), self._cipher(b"guest", attempt))

    def _cipher(self, use: bytes, attempt: bytes) -> Cipher:
        return Cipher(derive_key(self._ticket, use + bytes([self._stream]) + attempt))
