"""Where the places in a line of text are when it is drawn, whichever way its parts run."""

from functools import lru_cache

from p2p_arena.ui.drawing.direction import glyphs, needs_ordering
from p2p_arena.ui.drawing.typeface import drawn_width, letters_within, width_of
from p2p_arena.ui.theme import Font


def caret_x(text: str, font: Font, caret: int) -> float:
    """At the far side of the character before it."""
    if not needs_ordering(text):
        return width_of(text[:caret], font)
    return _sides(text, font)[caret - 1][1] if caret else _sides(text, font)[0][0]


def caret_at(text: str, font: Font, x: float) -> int:
    if not needs_ordering(text):
        return letters_within(text, font, x + font.size / 4)
    return min(range(len(text) + 1), key=lambda caret: abs(caret_x(text, font, caret) - x))


def stretches(text: str, font: Font, selection: slice) -> list[tuple[float, float]]:
    """The left and right ends of each piece that a selection is drawn in."""
    if not needs_ordering(text):
        return [(caret_x(text, font, selection.start), caret_x(text, font, selection.stop))]
    pieces: list[tuple[float, float]] = []
    for left, right in sorted(map(sorted, _sides(text, font)[selection])):
        pieces.append((pieces.pop()[0] if pieces and pieces[-1][1] == left else left, right))
    return pieces


@lru_cache(maxsize=16)
def _sides(text: str, font: Font) -> list[tuple[float, float]]:
    """Of each character, in the text's order: where reading it starts, and where that ends."""
    sides, left = [(0.0, 0.0)] * len(text), 0.0
    for glyph in glyphs(text):
        right = left + drawn_width(glyph.shape, font)
        sides[glyph.at] = (right, left) if glyph.right_to_left else (left, right)
        left = right
    return sides
