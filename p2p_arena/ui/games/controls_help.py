"""Who presses what: key caps and their actions, flowing over as many lines as they need."""

from collections.abc import Iterator, Mapping
from functools import lru_cache

from p2p_arena.ui.controllers.schemes import Binding, Scheme, cap_word
from p2p_arena.ui.drawing.canvas import Canvas
from p2p_arena.ui.drawing.typeface import width_of
from p2p_arena.ui.geometry import Rect
from p2p_arena.ui.theme import CAPTION, GAP, NOTE, ROW_HEIGHT, STEP, Colour

Lines = tuple[tuple[str, Scheme], ...]
"""Each scheme, with the word before it: a player's name, or `or`."""

_CAP_HEIGHT = 30
_LEAD_WIDTH = 5 * STEP


def lines_for(players: Mapping[int, tuple[Scheme, ...]]) -> Lines:
    """From the schemes of each player at one computer, by slot."""
    shared = len(players) > 1
    return tuple(
        (_lead(f"P{slot + 1}" if shared else "Use", index, scheme), scheme)
        for slot, schemes in players.items()
        for index, scheme in enumerate(schemes)
    )


def _lead(first: str, index: int, scheme: Scheme) -> str:
    return first if not index else "Pad" if scheme.name == "gamepad" else "or"


def draw_cap(canvas: Canvas, word: str, cap: Rect, face: Colour) -> None:
    canvas.rect(cap.shifted(0, 3), canvas.theme.faint, radius=6)
    canvas.rect(cap, face, radius=6)
    canvas.text(word, *cap.centre, CAPTION, canvas.theme.ground, align="centre")


def _caps(binding: Binding) -> Iterator[tuple[str, float]]:
    keys = binding.caps or binding.keys
    for word in dict.fromkeys(map(cap_word, keys)):
        yield word, max(_CAP_HEIGHT, 2 * round(width_of(word, CAPTION) / 2) + GAP)


@lru_cache(maxsize=32)
def _flow(lines: Lines, width: float) -> list[tuple[str | Binding, Rect]]:
    placed: list[tuple[str | Binding, Rect]] = []
    y = 0.0
    for lead, scheme in lines:
        placed.append((lead, Rect(0, y, _LEAD_WIDTH, ROW_HEIGHT)))
        x = float(_LEAD_WIDTH)
        for binding in scheme.bindings:
            caps = sum(cap + 4 for _, cap in _caps(binding))
            length = round(caps + 4 + width_of(binding.action, NOTE))
            if x + length > width and x > _LEAD_WIDTH:
                x, y = _LEAD_WIDTH, y + ROW_HEIGHT
            placed.append((binding, Rect(x, y, length, ROW_HEIGHT)))
            x += length + 3 * STEP
        y += ROW_HEIGHT
    return placed


def help_size(lines: Lines, width: float) -> tuple[float, float]:
    rects = [rect for _, rect in _flow(lines, width)]
    return max((r.right for r in rects), default=0), max((r.bottom for r in rects), default=0)


def fitting(lines: Lines, area: Rect) -> Lines:
    """Without as many of the alternatives as it takes, the last first."""
    for spare in reversed([line for line in lines if line[0] in {"or", "Pad"}]):
        if help_size(lines, area.width)[1] > area.height:
            lines = tuple(line for line in lines if line is not spare)
    return lines


def draw_controls(canvas: Canvas, lines: Lines, area: Rect) -> None:
    theme = canvas.theme
    for item, place in _flow(lines, area.width):
        x, y = area.x + place.x, area.y + place.centre[1]
        if place.bottom > area.height:
            break
        if isinstance(item, str):
            canvas.text(item, x, y, CAPTION, theme.muted)
            continue
        for word, width in _caps(item):
            cap = Rect(x, y - _CAP_HEIGHT / 2 - 1, width, _CAP_HEIGHT)
            draw_cap(canvas, word, cap, theme.text)
            x += width + 4
        canvas.text(item.action, x + 4, y, NOTE)
