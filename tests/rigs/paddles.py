"""Finding Pong's paddles on a real window's screen."""

from itertools import groupby

from p2p_arena.ui.games.pong import BOARD
from p2p_arena.ui.theme import NIGHT
from tools.harness.processes import wait_for

LEFT, RIGHT = 0, 1
PADDLE_X = (184, 1096)
MIDDLE, TOP, BOTTOM = BOARD.centre[1], BOARD.y + 48, BOARD.bottom - 48
LONG_MATCH = ("--set", "points=99")


def paddle_y(window, seat):
    """The middle of the paddle as the screen shows it, if it is in view."""
    image, wanted = window.screenshot(), [255 * part for part in NIGHT.players[seat][:3]]

    def is_paddle(y):
        pixel = image.getpixel((PADDLE_X[seat], y))
        return all(abs(seen - part) < 8 for seen, part in zip(pixel, wanted, strict=True))

    stretches = groupby(range(int(BOARD.y), int(BOARD.bottom)), is_paddle)
    longest = max((list(ys) for paddle, ys in stretches if paddle), key=len, default=[])
    return (longest[0] + longest[-1]) / 2 if len(longest) > 80 else None


def see_paddle(window, seat, y):
    wait_for(lambda: abs((paddle_y(window, seat) or 0) - y) < 4, f"paddle {seat} at {y}")
