"""What a peer derives from the lobby ID and its own secret, so that neither is ever sent."""

import hashlib
import hmac
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

SALT_BYTES = 16
PROOF_BYTES = 16


@dataclass(frozen=True)
class LobbyKey:
    """The key that signs handshakes. Only somebody who has the lobby ID can derive it."""

    salt: bytes
    key: bytes = field(repr=False)

    @cached_property
    def tag(self) -> bytes:
        """Two public bytes by which a joiner finds its lobby. 16,000 other IDs give the same."""
        return self.sign(b"tag")[:2]

    def sign(self, *parts: bytes) -> bytes:
        framed = b"".join(len(part).to_bytes(4, "little") + part for part in parts)
        return hmac.digest(self.key, framed, "sha256")[:PROOF_BYTES]


@lru_cache(maxsize=1024)
def lobby_key(lobby_id: str, salt: bytes) -> LobbyKey:
    """Derive the key. It is slow on purpose (about 60 ms), since an ID has only 30 bits."""
    return LobbyKey(salt, hashlib.scrypt(lobby_id.encode(), salt=salt, n=2**14, r=8, p=1, dklen=32))


def token_for(secret: bytes, salt: bytes) -> bytes:
    """Proves a peer's ID in one party, and is worthless in any other."""
    return hmac.digest(secret, b"token" + salt, "sha256")[:PROOF_BYTES]


def token_hash(token: bytes) -> bytes:
    return hashlib.sha256(token).digest()[:PROOF_BYTES]
