"""The keys that a visitor and a door agree on, and what they then say to each other."""

from hmac import compare_digest
from typing import TypeVar

from msgspec import msgpack

from p2p_arena.party.decoding import UNDECODABLE
from p2p_arena.peer.credentials.keys import LobbyKey
from p2p_arena.peer.credentials.sodium import Cipher, derive_key, public_key_of, shared_secret
from p2p_arena.peer.handshake.messages import (
    GREETING,
    Prove,
    Proven,
    Status,
    StatusAnswer,
    StatusRequest,
    Visitor,
)

DetailsT = TypeVar("DetailsT", Visitor, Status)

_VISITOR, _STATUS = msgpack.Decoder(Visitor), msgpack.Decoder(Status)


class Session:
    """One end of a finished handshake. The visitor numbers its requests, and each has one answer.

    A visitor asks five times a second, and the curve work is done only once for all of those.
    """

    def __init__(self, key: LobbyKey, door_nonce: bytes, secret: bytes) -> None:
        self.key, self._door_nonce, self._secret = key, door_nonce, secret
        self._requests = Cipher(derive_key(secret, b"visitor"))
        self._answers = Cipher(derive_key(secret, b"door"))
        self.number = 0
        """Of the latest request."""

    @property
    def ticket(self) -> bytes:
        """The key of the link that the answer to the latest request may offer."""
        return derive_key(self._secret, b"link" + self.number.to_bytes(8, "little"))

    def request(self, visitor: Visitor) -> StatusRequest:
        self.number += 1
        encrypted = self._requests.encrypt(self.number, msgpack.encode(visitor))
        return StatusRequest(self._door_nonce, self.number, encrypted)

    def read_request(self, request: StatusRequest) -> Visitor | None:
        """It is None for a request that is forged, or no newer than the latest."""
        if request.number <= self.number:
            return None
        if visitor := _read(_VISITOR, self._requests.decrypt(request.number, request.visitor)):
            self.number = request.number
        return visitor

    def answer(self, status: Status) -> StatusAnswer:
        """Call it only once for each request that was read, as it uses that one's number."""
        return StatusAnswer(self._answers.encrypt(self.number, msgpack.encode(status)))

    def read_answer(self, answer: StatusAnswer) -> Status | None:
        return _read(_STATUS, self._answers.decrypt(self.number, answer.status))


def _read(decoder: "msgpack.Decoder[DetailsT]", data: bytes | None) -> DetailsT | None:
    try:
        return decoder.decode(data) if data else None
    except UNDECODABLE:
        return None


class Exchange:
    """All that both sides know after a `Prove`. Both proofs and the session's keys depend on it."""

    def __init__(
        self, key: LobbyKey, rules: dict[str, int], door_nonce: bytes, visitor_key: bytes
    ) -> None:
        self._key, self._door_nonce, self._visitor_key = key, door_nonce, visitor_key
        self._said = GREETING, msgpack.encode(sorted(rules.items())), door_nonce, visitor_key

    @property
    def prove(self) -> Prove:
        return Prove(self._door_nonce, self._visitor_key, self._key.sign(b"visitor", *self._said))

    def accept(self, secret: bytes) -> tuple[Proven, Session] | None:
        """The door's side, with a fresh secret. The visitor's proof must have been checked."""
        proven = self._proven(public_key_of(secret))
        session = self._session(shared_secret(secret, self._visitor_key), proven)
        return (proven, session) if session else None

    def finish(self, secret: bytes, proven: Proven) -> Session | None:
        """The visitor's side, with the secret of its key. It is None if the proof is false."""
        if not compare_digest(proven.proof, self._proven(proven.public_key).proof):
            return None
        return self._session(shared_secret(secret, proven.public_key), proven)

    def _proven(self, door_key: bytes) -> Proven:
        return Proven(door_key, self._key.sign(b"door", *self._said, door_key))

    def _session(self, shared: bytes | None, proven: Proven) -> Session | None:
        if shared is None:
            return None
        everything = msgpack.encode([self._key.key, *self._said, proven.public_key])
        return Session(self._key, self._door_nonce, derive_key(shared, everything))
