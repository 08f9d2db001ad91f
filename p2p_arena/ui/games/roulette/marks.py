"""What stands for a name wherever it shows: its colour, and its health."""

from colorsys import hsv_to_rgb
from functools import lru_cache

from p2p_arena.games.lineup import Lineup
from p2p_arena.games.roulette.view import MAX_FINALISTS
from p2p_arena.party.values import COLOURS
from p2p_arena.ui.drawing.canvas import Canvas
from p2p_arena.ui.theme import CAPTION, Colour, Theme
from p2p_arena.ui.widgets.icons import draw_heart

_GOLDEN_TURN = 0.381966
_MOST_HEARTS = 5
_HEART_PITCH = 14


@lru_cache(maxsize=4)
def name_colours(theme: Theme) -> tuple[Colour, ...]:
    """The players' own come first, so that a raffle from the roster keeps them."""
    own = [theme.player(colour) for colour in range(COLOURS)]
    further = map(_further_colour if theme.dark else _deep_colour, range(MAX_FINALISTS - COLOURS))
    return (*own, *further)


def entry_colour(theme: Theme, lineup: Lineup, entry: int) -> Colour:
    return name_colours(theme)[lineup.colours[entry] % MAX_FINALISTS]


def _deep_colour(index: int) -> Colour:
    hue = (0.44 + index * _GOLDEN_TURN) % 1
    return Colour(
        *hsv_to_rgb(hue, 0.9, (0.58, 0.48)[index // 3 % 2] + 0.2 * (not 0.1 < hue < 0.55))
    )


def _further_colour(index: int) -> Colour:
    hue, saturation = (0.44 + index * _GOLDEN_TURN) % 1, (0.72, 0.5)[index // 3 % 2]
    # Blues look darker than other hues, and need more white to be read at night.
    blue = 0.6 < hue < 0.8
    return Colour(*hsv_to_rgb(hue, saturation * (0.72 if blue else 1), 1 if blue else 0.95))


def health_width(full: int) -> float:
    return _HEART_PITCH * full if full <= _MOST_HEARTS else 36


def draw_health(canvas: Canvas, x: float, y: float, health: int, full: int, colour: Colour) -> None:
    """From `x` to the right: a heart each, or one heart and a number."""
    x += _HEART_PITCH / 2
    if full > _MOST_HEARTS:
        draw_heart(canvas, x, y, colour)
        canvas.text(str(health), x + 10, y, CAPTION, colour)
        return
    for heart in range(full):
        if heart < health:
            draw_heart(canvas, x + heart * _HEART_PITCH, y, colour)
        else:
            canvas.disc(x + heart * _HEART_PITCH, y, 2.5, canvas.theme.line)
