"""Every colour, size and spacing. Drawing code reads its colours from `canvas.theme`."""

from dataclasses import dataclass, replace
from functools import cache
from typing import Literal, NamedTuple

WIDTH, HEIGHT = 1280, 720

STEP = 8
GAP = 2 * STEP
PADDING = 3 * STEP
MARGIN = 4 * STEP
ROW_HEIGHT = 5 * STEP
CONTROL_HEIGHT = 6 * STEP
CONTROL_RADIUS = 10
PANEL_RADIUS = 16

SMALL, BODY, HEADING, DISPLAY = 16, 20, 32, 72


class Font(NamedTuple):
    size: int
    weight: Literal["Regular", "Semibold", "Bold", "Black", "BlackIt"]


NOTE = Font(SMALL, "Regular")
CAPTION = Font(SMALL, "Bold")
TEXT = Font(BODY, "Regular")
LABEL = Font(BODY, "Semibold")
STRONG = Font(BODY, "Bold")
TITLE = Font(HEADING, "Bold")
FIGURE = Font(DISPLAY, "Black")
BANNER = Font(DISPLAY, "BlackIt")


class Colour(NamedTuple):
    red: float
    green: float
    blue: float
    alpha: float = 1.0

    def fade(self, opacity: float) -> "Colour":
        return Colour(self[0], self[1], self[2], self[3] * opacity)

    def mix(self, other: "Colour", share: float) -> "Colour":
        """`share` is how much of the other colour there is."""
        return Colour(*[a + (b - a) * share for a, b in zip(self, other, strict=True)])


def rgb(code: int) -> Colour:
    return Colour(*(channel / 255 for channel in code.to_bytes(3)))


CLEAR = Colour(0, 0, 0, 0)
BLACK = Colour(0, 0, 0)
WHITE = Colour(1, 1, 1)


@dataclass(frozen=True)
class Theme:
    """A colour scheme and a background. `dataclasses.replace` makes another."""

    background: str
    """A name in `drawing.backgrounds`."""
    ground: Colour
    haze: tuple[Colour, Colour]
    """The background's two lights."""
    field: Colour
    """Sunken areas: a game's board, a text field."""
    panel: Colour
    control: Colour
    line: Colour
    text: Colour
    muted: Colour
    faint: Colour
    accent: Colour
    on_accent: Colour
    good: Colour
    bad: Colour
    fire: Colour
    smoke: Colour
    own: Colour
    """`own`, `ally` and `enemy` differ in lightness too, so that they survive greyscale."""
    ally: Colour
    enemy: Colour
    players: tuple[Colour, ...]
    """By seat."""
    teams: tuple[Colour, Colour]


NIGHT = Theme(
    background="horizon",
    ground=rgb(0x090D1F),
    haze=(rgb(0x2447D6), rgb(0xB02A9B)),
    field=rgb(0x0A0F24),
    panel=rgb(0x151C3A),
    control=rgb(0x242E58),
    line=rgb(0x323E72),
    text=rgb(0xF1F3FB),
    muted=rgb(0x9FAAD2),
    faint=rgb(0x66729F),
    accent=rgb(0xFFB431),
    on_accent=rgb(0x241500),
    good=rgb(0x4FE39A),
    bad=rgb(0xFF6B77),
    fire=rgb(0xFF8A2B),
    smoke=rgb(0x59617F),
    own=rgb(0x74F78F),
    ally=rgb(0x4FA8FF),
    enemy=rgb(0xE8303F),
    players=(
        rgb(0x2FD4FF),
        rgb(0xFF4F8B),
        rgb(0x8BEB45),
        rgb(0xFFD93B),
        rgb(0xAE7BFF),
        rgb(0xFF8438),
        rgb(0x4F7DFF),
        rgb(0xE6ECF5),
    ),
    teams=(rgb(0x2FD4FF), rgb(0xFF8438)),
)


@cache
def on_paper(theme: Theme) -> Theme:
    """For what is drawn in a white box, whatever the scheme around it."""
    return replace(
        theme,
        ground=WHITE,
        field=rgb(0xF6F7FC),
        panel=WHITE,
        control=rgb(0xEBEEF7),
        line=rgb(0xCDD3E6),
        text=rgb(0x151C3A),
        muted=rgb(0x59638A),
        faint=rgb(0x8D96B5),
        bad=rgb(0xEE4466),
        fire=rgb(0xD9650A),
    )
