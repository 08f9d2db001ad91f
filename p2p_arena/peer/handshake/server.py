"""The answering side of the handshake at a door."""

import hmac
import struct
from random import Random

from p2p_arena.peer.credentials.keys import LobbyKey
from p2p_arena.peer.credentials.sodium import KEY_BYTES
from p2p_arena.peer.handshake.messages import Prove, Proven, Rejected, StatusRequest, Visitor
from p2p_arena.peer.handshake.session import Exchange, Session
from p2p_arena.peer.handshake.wrong_ids import WrongIds
from p2p_arena.sim.core import Seconds

NONCE_LIFE: Seconds = 5.0
"""A session is kept for as long after its last use, so its nonce is never good again."""

_STAMP = struct.Struct("<dQ")


class HandshakeServer:
    """Gives out nonces, and checks that a visitor's proof was made with the lobby's key.

    A nonce carries its own time and signature, so a flood of knocks takes no memory. Only a
    visitor who has the key costs curve work and a session.
    """

    def __init__(self, random: Random, rules: dict[str, int]) -> None:
        self._random, self._rules = random, rules
        self._secret = random.randbytes(16)
        self._sessions: dict[bytes, tuple[Session, Seconds]] = {}
        """By nonce, with when each was last used, oldest first."""
        self._wrong_ids = WrongIds()

    def nonce(self, now: Seconds) -> bytes:
        return self._signed(_STAMP.pack(now, self._random.getrandbits(64)))

    def check(self, key: LobbyKey, source: str, prove: Prove, now: Seconds) -> Proven | Rejected:
        if not self._wrong_ids.may_try(source, now):
            return Rejected("too_many_tries")
        if not self._is_fresh(prove.door_nonce, now):
            return Rejected("stale")
        exchange = Exchange(key, self._rules, prove.door_nonce, prove.public_key)
        genuine = hmac.compare_digest(prove.proof, exchange.prove.proof)
        if not (accepted := genuine and exchange.accept(self._random.randbytes(KEY_BYTES))):
            self._wrong_ids.count(source, now)
            return Rejected("wrong_id")
        proven, session = accepted
        self._keep(prove.door_nonce, session, now)
        return proven

    def read(
        self, key: LobbyKey, request: StatusRequest, now: Seconds
    ) -> tuple[Visitor, Session] | Rejected:
        """Who is asking, and the session in which to answer. A change of ID ends every session."""
        session, used_at = self._sessions.get(request.door_nonce, (None, now))
        if session is None or session.key != key or now - used_at > NONCE_LIFE:
            return Rejected("stale")
        if (visitor := session.read_request(request)) is None:
            return Rejected("stale")
        self._keep(request.door_nonce, session, now)
        return visitor, session

    def _keep(self, nonce: bytes, session: Session, now: Seconds) -> None:
        sessions = self._sessions
        sessions.pop(nonce, None)
        while sessions and now - sessions[oldest := next(iter(sessions))][1] > NONCE_LIFE:
            del sessions[oldest]
        sessions[nonce] = session, now

    def _signed(self, stamp: bytes) -> bytes:
        return stamp + hmac.digest(self._secret, stamp, "sha256")[:8]

    def _is_fresh(self, nonce: bytes, now: Seconds) -> bool:
        stamp = nonce[: _STAMP.size]
        if nonce in self._sessions or not hmac.compare_digest(nonce, self._signed(stamp)):
            return False
        return bool(now - _STAMP.unpack(stamp)[0] <= NONCE_LIFE)
