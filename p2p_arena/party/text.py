"""Names and chat lines, made safe to show anywhere as plain text."""

import re
import unicodedata
from collections.abc import Collection, Iterable
from itertools import count

from p2p_arena.games.lineup import MAX_ENTRANT_NAME

MAX_NAME = 24
MAX_CHAT = 200
MAX_WORD = 80
ISOLATE_START, ISOLATE_END = "\u2068", "\u2069"

# Some scripts and emoji need these two. Other format characters hide or reorder text.
_JOINERS = "\u200c\u200d"
# Beside spaces and control characters: Unicode's default ignorables, and its blank symbols.
_DRAWS_NOTHING = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200c\u200d\u2065\u2800\u3164\ufe00-\ufe0f"
    "\uffa0\ufff0-\ufffc\U00013441\U00013442\U00016fe4\U0001d159\U000e0000-\U000e0fff ]*"
)


class TextError(ValueError):
    """A text that is empty or too long."""


def plain(text: str) -> str:
    """One line with single spaces, and no control or invisible characters."""
    text = unicodedata.normalize("NFC", text)
    if text.isprintable():
        return " ".join(text.split())
    kept = (
        character
        for character in text
        if character.isspace()
        or character in _JOINERS
        or unicodedata.category(character) not in {"Cc", "Cf", "Cs"}
    )
    return " ".join("".join(kept).split())


def is_blank(text: str) -> bool:
    return bool(_DRAWS_NOTHING.fullmatch(plain(text)))


def has_right_to_left(text: str) -> bool:
    kinds = map(unicodedata.bidirectional, text)
    return not text.isascii() and not {"R", "AL", "AN"}.isdisjoint(kinds)


def isolated(name: str) -> str:
    """For a sentence on the screen, whose order a Hebrew or Arabic name would change."""
    return f"{ISOLATE_START}{name}{ISOLATE_END}" if has_right_to_left(name) else name


def with_isolated(sentence: str, names: Iterable[str]) -> str:
    """For a sentence that was worded elsewhere."""
    wanted = sorted(filter(has_right_to_left, names), key=len, reverse=True)
    pattern = "|".join(map(re.escape, wanted))
    return re.sub(pattern, lambda found: isolated(found[0]), sentence) if wanted else sentence


def clean_name(text: str) -> str:
    return _within(plain(text), "name", MAX_NAME)


def clean_entrant(text: str) -> str:
    return _within(plain(text), "name", MAX_ENTRANT_NAME)


def clean_word(text: str) -> str:
    return "" if is_blank(text) else _within(plain(text), "word", MAX_WORD)


def clean_chat(text: str) -> str:
    return _within(plain(text), "chat line", MAX_CHAT)


def _within(text: str, what: str, limit: int) -> str:
    if is_blank(text):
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
