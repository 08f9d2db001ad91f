"""What lies behind everything, by the name that a theme gives."""

from random import Random

from p2p_arena.ui.drawing.canvas import Canvas, Paint
from p2p_arena.ui.theme import HEIGHT, WIDTH


def _horizon(canvas: Canvas) -> None:
    theme, horizon = canvas.theme, 456
    canvas.glow(120, -40, 1100, theme.haze[0].fade(0.42))
    canvas.glow(WIDTH - 80, HEIGHT + 60, 1000, theme.haze[1].fade(0.36))
    stars = Random(7)
    for _ in range(110):
        x, y = stars.uniform(0, WIDTH), stars.uniform(0, horizon)
        shine = stars.uniform(0.1, 0.5) * (1 - y / horizon)
        canvas.disc(x, y, stars.uniform(0.6, 1.4), theme.text.fade(shine))
    grid, steps = theme.haze[0].mix(theme.text, 0.25), 9
    for step in range(1, steps + 1):
        far, near = (((step - 1) / steps) ** 2, (step / steps) ** 2)
        top, bottom = (horizon + depth * (HEIGHT - horizon) for depth in (far, near))
        colour = grid.fade(0.16 * step / steps)
        canvas.line(0, bottom, WIDTH, bottom, 1, colour)
        for lane in range(-16, 17):
            start, end = (WIDTH / 2 + lane * (40 + 130 * depth) for depth in (far, near))
            canvas.line(start, top, end, bottom, 1, colour)


BACKGROUNDS: dict[str, Paint] = {"horizon": _horizon}


def paint_background(canvas: Canvas) -> None:
    """Too slow for every frame: call it while painting a layer."""
    BACKGROUNDS[canvas.theme.background](canvas)


def show_background(canvas: Canvas) -> None:
    canvas.layer("background", None, paint_background)
