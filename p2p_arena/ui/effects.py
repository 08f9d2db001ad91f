"""Sparks, debris, smoke, floating text, confetti and shake. They decorate, and decide nothing.

A particle's place is a formula of its age, so it looks the same at any frame rate.
"""

import math
from collections import deque
from random import Random
from typing import Literal, NamedTuple

from p2p_arena.ui.drawing.canvas import Canvas
from p2p_arena.ui.geometry import Point, ease_out
from p2p_arena.ui.sound import Sound, Speaker
from p2p_arena.ui.theme import HEIGHT, STRONG, WIDTH, Colour, Font

MOST_PARTICLES = 400

_SHAKE_SECONDS = 0.35
_TEXT_SECONDS = 1.1

Look = Literal["spark", "debris", "smoke", "flash", "wave", "confetti"]


class _Particle(NamedTuple):
    look: Look
    born: float
    life: float
    x: float
    y: float
    vx: float
    vy: float
    drag: float
    gravity: float
    size: float
    spin: float
    colour: Colour


class _FloatingText(NamedTuple):
    born: float
    text: str
    x: float
    y: float
    font: Font
    colour: Colour


class Effects:
    """Places are on the canvas, speeds in units a second, and `now` is its owner's clock."""

    def __init__(self, speaker: Speaker | None = None, *, reduced_motion: bool = False) -> None:
        self.now = 0.0
        self.reduced_motion = reduced_motion
        self.shakes = True
        self._speaker = speaker
        self._random = Random(0)
        self._particles: deque[_Particle] = deque(maxlen=MOST_PARTICLES)
        self._texts: list[_FloatingText] = []
        self._shake = (0.0, 0.0)

    def advance(self, now: float) -> None:
        self.now = now
        alive = [p for p in self._particles if 0 <= now - p.born < p.life]
        self._particles = deque(alive, maxlen=MOST_PARTICLES)
        self._texts = [text for text in self._texts if 0 <= now - text.born < _TEXT_SECONDS]

    def play(self, sound: Sound) -> None:
        if self._speaker:
            self._speaker.play(sound)

    def burst(
        self,
        x: float,
        y: float,
        colour: Colour,
        count: int,
        *,
        look: Look = "spark",
        speed: float = 300,
        seconds: float = 0.5,
        size: float = 3,
        direction: float = 0,
        spread: float = math.tau,
        drag: float = 4,
        gravity: float = 0,
    ) -> None:
        """Throw particles within `spread` radians around `direction`."""
        between = self._random.uniform
        for _ in range(count // 4 if self.reduced_motion else count):
            angle, pace = direction + between(-0.5, 0.5) * spread, speed * between(0.25, 1)
            flight = (x, y, pace * math.cos(angle), pace * math.sin(angle), max(drag, 0.01))
            form = (size * between(0.7, 1.3), between(-12, 12), colour)
            life = seconds * between(0.6, 1)
            self._particles.append(_Particle(look, self.now, life, *flight, gravity, *form))

    def flash(
        self, x: float, y: float, radius: float, colour: Colour, seconds: float = 0.25
    ) -> None:
        self._stand("flash", x, y, radius, colour, seconds)

    def wave(self, x: float, y: float, radius: float, colour: Colour, seconds: float = 0.4) -> None:
        """A ring that spreads."""
        self._stand("wave", x, y, radius, colour, seconds)

    def _stand(
        self, look: Look, x: float, y: float, radius: float, colour: Colour, life: float
    ) -> None:
        self._particles.append(_Particle(look, self.now, life, x, y, 0, 0, 1, 0, radius, 0, colour))

    def float_text(
        self, text: str, x: float, y: float, colour: Colour, font: Font = STRONG
    ) -> None:
        for other in sorted(self._texts, key=lambda other: other.y):
            # Two that start together would rise on top of each other.
            near = abs(other.x - x) < 3 * font.size and abs(other.y - y) < font.size
            if near and self.now - other.born < _TEXT_SECONDS / 4:
                y = other.y + font.size
        self._texts.append(_FloatingText(self.now, text, x, y, font, colour))

    def confetti(self, colours: tuple[Colour, ...], width: float = WIDTH) -> None:
        for colour in colours:
            for x, lean in ((0, 0.55), (width, -0.55)):
                self.burst(
                    *(x, HEIGHT, colour, 96 // len(colours)),
                    look="confetti",
                    speed=2100,
                    seconds=4.5,
                    size=11,
                    direction=lean - math.pi / 2,
                    spread=0.9,
                    drag=2.2,
                    gravity=330,
                )

    def shake(self, distance: float) -> None:
        if self.shakes and not self.reduced_motion and distance > self._shake_left():
            self._shake = (self.now, distance)

    def _shake_left(self) -> float:
        began, distance = self._shake
        age = (self.now - began) / _SHAKE_SECONDS
        return distance * (1 - age) ** 2 if 0 <= age < 1 else 0

    @property
    def offset(self) -> Point:
        """Draw what shakes inside `canvas.moved(*effects.offset)`, and the HUD outside it."""
        distance = self._shake_left()
        return distance * math.sin(self.now * 91), distance * math.cos(self.now * 73)

    def draw(self, canvas: Canvas) -> None:
        for look, born, life, x, y, vx, vy, drag, gravity, size, spin, colour in self._particles:
            age = self.now - born
            left, slowed = 1 - age / life, math.exp(-drag * age)
            flown = (1 - slowed) / drag
            x, y = x + vx * flown, y + vy * flown + gravity * (age - flown) / drag
            if look == "spark":
                tail_x, tail_y = x - vx * slowed * 0.03, y - (vy * slowed + gravity * flown) * 0.03
                canvas.line(x, y, tail_x, tail_y, size * left + 0.5, colour.fade(min(1, 2 * left)))
            elif look == "smoke":
                radius = size * (2 - left)
                puff = colour.fade(left * 0.6)
                canvas.box(x, y, radius, radius, puff, radius=radius, soft=radius)
            elif look == "flash":
                canvas.glow(x, y, size, colour.fade(left))
            elif look == "wave":
                canvas.ring(x, y, size * ease_out(1 - left), 1 + 4 * left, colour.fade(left))
            else:
                flutter = abs(math.cos(spin * age * 0.7)) if look == "confetti" else 1
                faded = colour.fade(min(1, 4 * left))
                canvas.box(x, y, size, size * 0.6 * flutter + 0.5, faded, angle=spin * (age + 1))
        for born, text, x, y, font, colour in self._texts:
            progress = (self.now - born) / _TEXT_SECONDS
            y, opacity = y - 44 * ease_out(progress), min(1, 3 * (1 - progress))
            canvas.text(
                text, x + 1, y + 2, font, canvas.theme.ground.fade(0.7 * opacity), align="centre"
            )
            canvas.text(text, x, y, font, colour.fade(opacity), align="centre")
