"""Sparks, debris, smoke, floating text, confetti and shake. They decorate, and decide nothing.

A particle's place is a formula of its age, so it looks the same at any frame rate.
"""

import math
from collections import deque
from random import Random
from typing import Literal, NamedTuple, Protocol

from p2p_arena.ui.drawing.canvas import Canvas
from p2p_arena.ui.geometry import Point, ease_out
from p2p_arena.ui.sound import Sound
from p2p_arena.ui.theme import BLACK, HEIGHT, STRONG, WHITE, WIDTH, Colour, Font, Theme

MOST_PARTICLES = 400

_LARGE = 80
_MOST_LARGE = 2
"""Of flashes, and of waves. Software rendering pays by the pixel, and blasts come in chains."""
_SHAKE_SECONDS = 0.35
_TEXT_SECONDS = 1.1

Look = Literal["spark", "debris", "smoke", "fire", "flash", "wave", "confetti"]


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


class Listener(Protocol):
    def play(self, sound: Sound) -> None: ...


class Effects:
    """Places are on the canvas, speeds in units a second, and `now` is its owner's clock."""

    def __init__(self, speaker: Listener | None = None, *, reduced_motion: bool = False) -> None:
        self.now = 0.0
        self.reduced_motion = reduced_motion
        self.shakes = True
        self.crowded = False
        """Twice the players would hide each other in twice the fire, so each burst is thinned."""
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
        thinned = (count + 2) // 3 if self.crowded else count
        for _ in range(count // 4 if self.reduced_motion else thinned):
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

    def explode(self, x: float, y: float, radius: float, theme: Theme, colour: Colour) -> None:
        """Smoke, flames of that colour, light, sparks and a shake, for a blast of that radius."""
        puffs = 3 + round(radius / 16)
        self.burst(
            x, y, theme.smoke, 3, look="smoke", speed=3 * radius, seconds=1.2, size=radius / 6
        )
        if not self.crowded:
            self.flash(x, y, min(150, 1.8 * radius), colour, 0.3)
        layers = (
            (colour.mix(theme.enemy, 0.45), puffs, 5.4, 0.34, 1),
            (colour, puffs // 2, 3.4, 0.32, 0.8),
            (theme.accent.mix(WHITE, 0.5), 2, 1.2, 0.34, 0.55),
        )
        for flame, count, speed, size, life in layers:
            self.burst(
                *(x, y, flame, count),
                look="fire",
                speed=speed * radius,
                seconds=life * (0.45 + radius / 200),
                size=size * radius,
                drag=7,
                gravity=-radius,
            )
        self.burst(x, y, theme.accent, 2 * puffs, speed=300 + 6 * radius, seconds=0.5)
        self.shake(radius / 9)

    def _stand(
        self, look: Look, x: float, y: float, radius: float, colour: Colour, life: float
    ) -> None:
        large = [each for each in self._particles if each.look == look and each.size >= _LARGE]
        if radius >= _LARGE and len(large) >= _MOST_LARGE:
            self._particles.remove(large[0])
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

    def draw(self, canvas: Canvas, zoom: float = 1) -> None:
        """On a canvas that is scaled by `zoom`, text keeps its size."""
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
            elif look == "fire":
                _draw_flame(canvas, x, y, size, 1 - left, colour)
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
            font = Font(math.ceil(canvas.theme.legible(font).size / zoom), font.weight)
            y, opacity = y - 44 * ease_out(progress), min(1, 3 * (1 - progress))
            canvas.text(
                text, x + 1, y + 2, font, canvas.theme.ground.fade(0.7 * opacity), align="centre"
            )
            canvas.text(text, x, y, font, colour.fade(opacity), align="centre")


def _draw_flame(
    canvas: Canvas, x: float, y: float, size: float, age: float, colour: Colour
) -> None:
    """A ball that swells white-hot, cools through its colour to smoke, and shrinks away."""
    width = 2 * size * (0.4 + 0.6 * ease_out(4 * age)) * min(1, 2.2 * (1 - age))
    smoke, heat = canvas.theme.smoke, max(0, 1 - 3 * age)
    top = colour.mix(canvas.theme.accent, 0.3).mix(WHITE, heat).mix(smoke, max(0, 2 * age - 1))
    bottom = colour.mix(smoke.mix(BLACK, 0.5), min(1, 0.1 + 1.3 * age))
    canvas.box(x, y, width, width, top, bottom=bottom, radius=width)
