"""Names and chat lines, made safe to show anywhere as plain text."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import chain, count
from typing import Literal, TypeAlias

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

TextKind: TypeAlias = Literal["name", "entry", "word", "chat line"]
_LIMITS = {"name": MAX_NAME, "entry": MAX_ENTRANT_NAME, "word": MAX_WORD, "chat line": MAX_CHAT}


class TextError(ValueError):
    """A text that is too long, or has the length 0 because it shows nothing."""

    def __init__(self, kind: TextKind, length: int) -> None:
        too_long = f"has at most {_LIMITS[kind]} characters, and this has {length}"
        what = "name" if kind == "entry" else kind
        super().__init__(f"a {what} {too_long if length else 'cannot be empty'}")
        self.kind, self.length = kind, length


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
    return _within(plain(text), "name")


def clean_entrant(text: str) -> str:
    return _within(plain(text), "entry")


def clean_word(text: str) -> str:
    return "" if is_blank(text) else _within(plain(text), "word")


def clean_chat(text: str) -> str:
    return _within(plain(text), "chat line")


def _within(text: str, kind: TextKind) -> str:
    if is_blank(text):
        raise TextError(kind, 0)
    if len(text) > _LIMITS[kind]:
        raise TextError(kind, len(text))
    return text


def with_suffix(name: str, suffix: object) -> str:
    """The name is cut to make room. A suffix of 0 is none."""
    return f"{name[: MAX_NAME - len(str(suffix)) - 1].rstrip()} {suffix}" if suffix else name


def free_suffix(name: str, taken: Iterable[str]) -> int:
    """The first number that sets the name apart, or 0. Letter case sets no names apart."""
    folded = {other.casefold() for other in taken}
    return next(n for n in chain([0], count(2)) if with_suffix(name, n).casefold() not in folded)


def distinct(name: str, taken: Iterable[str]) -> str:
    return with_suffix(name, free_suffix(name, taken))
