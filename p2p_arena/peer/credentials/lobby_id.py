"""The lobby ID: six characters of Crockford base 32, kept and shown as `K7M-2QX`."""

import unicodedata
from random import Random

ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
LENGTH = 6

_LOOKALIKES = str.maketrans("OIL", "011")


class LobbyIdError(ValueError):
    """Text that is no lobby ID."""


def new_lobby_id(random: Random) -> str:
    return parse_lobby_id("".join(random.choice(ALPHABET) for _ in range(LENGTH)))


def parse_lobby_id(text: str) -> str:
    """Case, spaces, dashes, and O for 0 or I and L for 1 do not matter."""
    letters = "".join(
        character
        for character in unicodedata.normalize("NFKC", text).upper().translate(_LOOKALIKES)
        if not character.isspace() and unicodedata.category(character) not in {"Pd", "Cf"}
    )
    if stray := [letter for letter in letters if letter not in ALPHABET]:
        raise LobbyIdError(f"A lobby ID never has {stray[0]!r} in it. It looks like K7M-2QX.")
    if len(letters) != LENGTH:
        raise LobbyIdError(f"A lobby ID has {LENGTH} characters, like K7M-2QX, not {len(letters)}.")
    return f"{letters[:3]}-{letters[3:]}"
