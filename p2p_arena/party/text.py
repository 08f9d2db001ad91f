"""Names and chat lines, made safe to show anywhere as plain text."""

import unicodedata
from collections.abc import Collection
from itertools import count

from p2p_arena.games.lineup import MAX_ENTRANT_NAME

MAX_NAME = 24
MAX_CHAT = 200

# Some scripts and emoji need these two. Other format characters hide or reorder text.
_JOINERS = "\u200c\u200d"


class TextError(ValueError):
    """A text that is empty or too long."""


def plain(text: str) -> str:
    """One line with single spaces, and no control or invisible characters."""
    kept = (
        character
        for character in unicodedata.normalize("NFC", text)
        if character.isspace()
        or character in _JOINERS
        or unicodedata.category(character) not in {"Cc", "Cf", "Cs"}
    )
    return " ".join("".join(kept).split())


def clean_name(text: str) -> str:
    return _within(plain(text), "name", MAX_NAME)


def clean_entrant(text: str) -> str:
    return _within(plain(text), "name", MAX_ENTRANT_NAME)


def clean_chat(text: str) -> str:
    return _within(plain(text), "chat line", MAX_CHAT)


def _within(text: str, what: str, limit: int) -> str:
    if not text.strip(_JOINERS + " "):
        raise TextError(f"a {what} cannot be empty")
    if len(text) > limit:
        raise TextError(f"a {what} has at most {limit} characters, and this has {len(text)}")
    return text


def with_suffix(name: str, suffix: str) -> str:
    return f"{name[: MAX_NAME - len(suffix) - 1].rstrip()} {suffix}"


def distinct(name: str, taken: Collection[str]) -> str:
    """The name itself, or with the first number that sets it apart."""
    if name not in taken:
        return name
    return next(other for n in count(2) if (other := with_suffix(name, str(n))) not in taken)
