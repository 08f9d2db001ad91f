"""Hebrew and Arabic: joining their letters, and putting a line in the order that it is drawn in.

Pillow does this only where it finds FriBiDi, which is not on Windows or macOS.
"""

import re
import unicodedata
from functools import cache, lru_cache
from typing import Any, NamedTuple

from p2p_arena.party.text import ISOLATE_END, ISOLATE_START, has_right_to_left

LEFT_TO_RIGHT_MARK, RIGHT_TO_LEFT_MARK = "\u200e", "\u200f"

_MARKS = {ISOLATE_START, ISOLATE_END, LEFT_TO_RIGHT_MARK}
_NON_JOINER = "\u200c"
# A line that was wrapped or cut may hold only one end of an isolate.
_ISOLATE = re.compile(
    f"(?<=^{LEFT_TO_RIGHT_MARK})[^{ISOLATE_START}{ISOLATE_END}]*{ISOLATE_END}"
    f"|{ISOLATE_START}[^{ISOLATE_START}{ISOLATE_END}]*{ISOLATE_END}?"
)
_LIGATURE = re.compile("([\ufef5-\ufefc])")
"""Lam and alef as one character."""
_KNOWN_KINDS = {"L", "R", "AL", "EN", "ES", "ET", "AN", "CS", "NSM", "WS"}


class Glyph(NamedTuple):
    at: int
    """In the text."""
    shape: str
    """Empty for a character that draws nothing of its own."""
    right_to_left: bool


def reads_right_to_left(text: str) -> bool:
    """By its first letter, but for those of isolated names."""
    kinds = map(unicodedata.bidirectional, _ISOLATE.sub("", text))
    return next((kind != "L" for kind in kinds if kind in {"L", "R", "AL"}), False)


def needs_ordering(text: str) -> bool:
    return has_right_to_left(text) or not _MARKS.isdisjoint(text)


def as_drawn(text: str) -> str:
    """From left to right."""
    return "".join(glyph.shape for glyph in glyphs(text)) if needs_ordering(text) else text


@lru_cache(maxsize=1024)
def glyphs(text: str) -> tuple[Glyph, ...]:
    """From left to right. An isolate is ordered by itself, and is one neutral mark to the rest."""
    shapes = list(enumerate(_joined(text)))
    line, isolates, at = [], {}, 0
    for found in _ISOLATE.finditer(text):
        start, end = found.span()
        name = found[0].strip("".join(_MARKS))
        isolates[start] = _ordered(shapes[start:end], reads_right_to_left(name))
        line += [*shapes[at:start], (start, "\ufffc")]
        at = end
    ordered = _ordered(line + shapes[at:], reads_right_to_left(text))
    return tuple(glyph for each in ordered for glyph in isolates.get(each.at, [each]))


def _ordered(shapes: list[tuple[int, str]], right_to_left: bool) -> list[Glyph]:
    """python-bidi's steps, one by one, as its whole would not say where each character went."""
    from bidi import algorithm

    level = int(right_to_left)
    line = algorithm.get_empty_storage() | {"base_level": level, "base_dir": "LR"[level]}
    for index, shape in shapes:
        kind = unicodedata.bidirectional(shape)
        kind = kind if kind in _KNOWN_KINDS else "NSM" if shape == _NON_JOINER else "ON"
        line["chars"].append({"ch": shape, "level": level, "type": kind, "orig": kind, "at": index})
    algorithm.explicit_embed_and_overrides(line, False)
    algorithm.resolve_weak_types(line, False)
    algorithm.resolve_neutral_types(line, False)
    algorithm.resolve_implicit_levels(line, False)
    algorithm.reorder_resolved_levels(line, False)
    algorithm.apply_mirroring(line, False)
    return [
        Glyph(
            each["at"], each["ch"] * (unicodedata.category(each["ch"]) != "Cf"), each["level"] % 2
        )
        for each in line["chars"]
    ]


def _joined(text: str) -> str:
    """Each Arabic letter in the form that its neighbours give it. The length stays the same."""
    # The odd parts are ligatures that were typed as such, and already have one character's place.
    parts = _LIGATURE.split(text.replace("\u200d", _NON_JOINER))
    parts[::2] = (_LIGATURE.sub(rf"\1{_NON_JOINER}", _reshaper().reshape(p)) for p in parts[::2])
    return "".join(parts)


@cache
def _reshaper() -> Any:
    from arabic_reshaper import ArabicReshaper

    return ArabicReshaper(
        {
            "delete_harakat": False,
            "ARABIC LIGATURE ALLAH": False,
            "use_unshaped_instead_of_isolated": True,
        }
    )
