"""The primitives of libsodium that the game uses: X25519, BLAKE2b and ChaCha20-Poly1305.

It calls PyNaCl's compiled module directly. On a tick's small frame, the checks in PyNaCl's Python
wrappers take longer than the cipher does, and importing them would delay every start.
"""

from nacl._sodium import ffi, lib

KEY_BYTES = 32
"""Of every key: secret, public, shared or derived."""
TAG_BYTES = 16
"""What encrypting adds to a message."""

_NONCE_BYTES = 12
_BYTES, _NULL = ffi.typeof("unsigned char[]"), ffi.NULL
_new, _buffer = ffi.new, ffi.buffer
_encrypt = lib.crypto_aead_chacha20poly1305_ietf_encrypt
_decrypt = lib.crypto_aead_chacha20poly1305_ietf_decrypt

if lib.sodium_init() < 0:
    raise ImportError("libsodium could not be initialised")


def public_key_of(secret: bytes) -> bytes:
    key = _new(_BYTES, KEY_BYTES)
    lib.crypto_scalarmult_base(key, _whole(secret))
    return bytes(_buffer(key))


def shared_secret(secret: bytes, public_key: bytes) -> bytes | None:
    """It is None for a public key that would give the same result with every secret."""
    key = _new(_BYTES, KEY_BYTES)
    failed = lib.crypto_scalarmult(key, _whole(secret), _whole(public_key))
    return None if failed else bytes(_buffer(key))


def derive_key(parent: bytes, purpose: bytes) -> bytes:
    """A key that tells nothing about its parent, or about a key for another purpose."""
    key = _new(_BYTES, KEY_BYTES)
    if lib.crypto_generichash_blake2b_salt_personal(
        key, KEY_BYTES, purpose, len(purpose), _whole(parent), KEY_BYTES, _NULL, _NULL
    ):
        raise ValueError("libsodium could not derive a key")
    return bytes(_buffer(key))


class Cipher:
    """Encrypts and decrypts numbered messages under one key.

    The number is the nonce, so two messages with the same number must never both be sent.
    """

    __slots__ = ("_key",)

    def __init__(self, key: bytes) -> None:
        self._key = _whole(key)

    def encrypt(self, number: int, plain: bytes) -> bytes:
        size, nonce = len(plain), number.to_bytes(_NONCE_BYTES, "little")
        out = _new(_BYTES, size + TAG_BYTES)
        _encrypt(out, _NULL, plain, size, _NULL, 0, _NULL, nonce, self._key)
        encrypted: bytes = _buffer(out)[:]
        return encrypted

    def decrypt(self, number: int, encrypted: bytes) -> bytes | None:
        """It is None unless exactly these bytes were encrypted with this key and number."""
        size, nonce = len(encrypted), number.to_bytes(_NONCE_BYTES, "little")
        if size < TAG_BYTES:
            return None
        out = _new(_BYTES, size - TAG_BYTES)
        if _decrypt(out, _NULL, _NULL, encrypted, size, _NULL, 0, nonce, self._key):
            return None
        plain: bytes = _buffer(out)[:]
        return plain


def _whole(key: bytes) -> bytes:
    """libsodium would read past the end of a short key."""
    if len(key) != KEY_BYTES:
        raise ValueError(f"a key has {KEY_BYTES} bytes, not {len(key)}")
    return key
