"""The answering side of the handshake at a door."""

import hmac
import struct
from random import Random

from p2p_arena.peer.credentials.keys import LobbyKey
from p2p_arena.peer.handshake.messages import Exchange, Prove, Rejected
from p2p_arena.peer.rate_limit import TokenBucket
from p2p_arena.sim.core import Seconds

NONCE_LIFE: Seconds = 5.0
FREE_WRONG_IDS = 5
WRONG_IDS_PER_SECOND = 1
SOURCES_TRACKED = 1024

_STAMP = struct.Struct("<dQ")


class HandshakeServer:
    """Gives out nonces, and checks that a visitor's proof was made with the lobby's key.

    A nonce carries its own time and signature, so a flood of knocks takes no memory.
    """

    def __init__(self, random: Random) -> None:
        self._random = random
        self._secret = random.randbytes(16)
        self._spent: dict[bytes, Seconds] = {}
        self._wrong_ids: dict[str, TokenBucket] = {}

    def nonce(self, now: Seconds) -> bytes:
        return self._signed(_STAMP.pack(now, self._random.getrandbits(64)))

    def check(self, key: LobbyKey, source: str, prove: Prove, now: Seconds) -> Exchange | Rejected:
        tries = self._wrong_ids.get(source)
        if tries and not tries.has_room(now):
            return Rejected("too_many_tries")
        if not self._is_fresh(prove.door_nonce, now):
            return Rejected("stale")
        exchange = Exchange(key, prove.door_nonce, prove.nonce)
        if not hmac.compare_digest(prove.proof, exchange.proof_of(prove.visitor)):
            self._count_wrong_id(source, now)
            return Rejected("wrong_id")
        while self._spent and now - self._spent[oldest := next(iter(self._spent))] > NONCE_LIFE:
            del self._spent[oldest]
        self._spent[prove.door_nonce] = now
        return exchange

    def _signed(self, stamp: bytes) -> bytes:
        return stamp + hmac.digest(self._secret, stamp, "sha256")[:8]

    def _is_fresh(self, nonce: bytes, now: Seconds) -> bool:
        stamp = nonce[: _STAMP.size]
        if nonce in self._spent or not hmac.compare_digest(nonce, self._signed(stamp)):
            return False
        return bool(now - _STAMP.unpack(stamp)[0] <= NONCE_LIFE)

    def _count_wrong_id(self, source: str, now: Seconds) -> None:
        if source not in self._wrong_ids:
            if len(self._wrong_ids) >= SOURCES_TRACKED:
                del self._wrong_ids[next(iter(self._wrong_ids))]
            self._wrong_ids[source] = TokenBucket(FREE_WRONG_IDS, WRONG_IDS_PER_SECOND, now)
        self._wrong_ids[source].spend(now)
