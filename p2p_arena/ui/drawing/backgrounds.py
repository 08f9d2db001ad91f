"""What lies behind everything, by the name that a theme gives."""

import math
from itertools import pairwise
from random import Random

from p2p_arena.ui.drawing.canvas import Canvas, Paint
from p2p_arena.ui.geometry import SCREEN, Rect
from p2p_arena.ui.theme import HEIGHT, WIDTH


def _horizon(canvas: Canvas) -> None:
    theme, horizon = canvas.theme, 456
    canvas.glow(120, -40, 1100, theme.haze[0].fade(0.42))
    canvas.glow(WIDTH - 80, HEIGHT + 60, 1000, theme.haze[1].fade(0.36))
    stars = Random(7)
    for _ in range(110):
        x, y = stars.uniform(0, WIDTH), stars.uniform(0, horizon)
        shine = stars.uniform(0.1, 0.5) * (1 - y / horizon)
        canvas.disc(x, y, stars.uniform(0.6, 1.4), theme.text.fade(shine * theme.dark))
    grid, steps = theme.haze[0].mix(theme.text, 0.25), 9
    for step in range(1, steps + 1):
        far, near = (((step - 1) / steps) ** 2, (step / steps) ** 2)
        top, bottom = (horizon + depth * (HEIGHT - horizon) for depth in (far, near))
        colour = grid.fade(0.16 * step / steps)
        canvas.line(0, bottom, WIDTH, bottom, 1, colour)
        for lane in range(-16, 17):
            start, end = (WIDTH / 2 + lane * (40 + 130 * depth) for depth in (far, near))
            canvas.line(start, top, end, bottom, 1, colour)


def _stars(canvas: Canvas) -> None:
    theme, sky = canvas.theme, Random(11)
    for step in range(9):
        x, y = WIDTH * step / 8, HEIGHT * (0.9 - step / 10) + sky.uniform(-90, 90)
        canvas.glow(x, y, sky.uniform(380, 620), theme.haze[step % 2].fade(0.22))
    star = theme.text if theme.dark else theme.haze[0]
    for _ in range(420):
        x, y, size = sky.uniform(0, WIDTH), sky.uniform(0, HEIGHT), sky.random() ** 6
        canvas.disc(x, y, 0.6 + 1.4 * size, star.fade(0.18 + 0.5 * size))
        if size > 0.7:
            canvas.glow(x, y, 18, star.fade(0.3))


def _hills(canvas: Canvas) -> None:
    theme = canvas.theme
    canvas.fill(SCREEN, theme.ground, theme.ground.mix(theme.haze[1], 0.55))
    canvas.glow(1040, 330, 520, theme.accent.fade(0.2))
    canvas.disc(1040, 330, 72, theme.haze[1].mix(theme.fire, 0.55) if theme.dark else theme.panel)
    for ridge in range(4):
        colour = theme.ground.mix(
            theme.haze[0], 0.36 - 0.11 * ridge if theme.dark else 0.2 + 0.1 * ridge
        )
        tops = [
            370 + 80 * ridge + 40 * math.sin(x / 170 + 2.1 * ridge) + 16 * math.sin(x / 61 + ridge)
            for x in range(0, WIDTH + 8, 4)
        ]
        for index, top in enumerate(tops[:-1]):
            canvas.rect(Rect(4 * index - 1, top + 3, 6, HEIGHT), colour)
            canvas.line(4 * index, top + 3, 4 * index + 4, tops[index + 1] + 3, 8, colour)


def _circuit(canvas: Canvas) -> None:
    theme, board, pitch = canvas.theme, Random(5), 32
    canvas.glow(WIDTH / 2, HEIGHT / 2, 1100, theme.haze[0].fade(0.3))
    free = {(x, y) for x in range(WIDTH // pitch + 1) for y in range(HEIGHT // pitch + 2)}
    for start in board.sample(sorted(free), 170):
        track, lean = [start], board.choice((-1, 1))
        for step in range(board.randint(3, 9)):
            track.append((track[-1][0] + 1, track[-1][1] + lean * (step == 2)))
        if free.issuperset(track):
            free.difference_update(track)
            colour = theme.ground.mix(board.choice(theme.haze), 0.42)
            points = [(x * pitch, y * pitch) for x, y in track]
            for one, other in pairwise(points):
                canvas.line(*one, *other, 2, colour)
            for end in (points[0], points[-1]):
                canvas.disc(*end, 5, colour)
                canvas.disc(*end, 2.5, theme.ground)


def _plain(canvas: Canvas) -> None:
    canvas.fill(SCREEN, canvas.theme.ground)


BACKGROUNDS: dict[str, Paint] = {
    "horizon": _horizon,
    "stars": _stars,
    "hills": _hills,
    "circuit": _circuit,
    "plain": _plain,
}


def paint_background(canvas: Canvas) -> None:
    """Too slow for every frame: call it while painting a layer."""
    BACKGROUNDS[canvas.theme.background](canvas)


def show_background(canvas: Canvas) -> None:
    canvas.layer("background", None, paint_background)
