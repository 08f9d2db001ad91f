"""One texture that holds every line of text on screen, so that text costs no draw call."""

from collections.abc import Callable
from typing import NamedTuple

from p2p_arena.ui.drawing.gpu import Texture
from p2p_arena.ui.drawing.typeface import CAP_HEIGHT, rasterise, width_of
from p2p_arena.ui.theme import Font

_WIDTH, _HEIGHT = 4096, 2048


class Line(NamedTuple):
    """In canvas units, from the start of the line at half the height of a capital."""

    centre_x: float
    centre_y: float
    half_width: float
    half_height: float
    advance: float
    corners: tuple[float, float, float, float]


class Atlas:
    def __init__(self, before_emptying: Callable[[], None]) -> None:
        self.texture = Texture(_WIDTH, _HEIGHT, coverage=True)
        self._before_emptying = before_emptying
        self._lines: dict[tuple[str, Font, float], Line] = {}
        self._x = self._y = self._shelf_height = 0

    def line(self, text: str, font: Font, scale: float) -> Line:
        key = (text, font, scale)
        if (line := self._lines.get(key)) is None:
            line = self._add(text, font, scale)
            self._lines[key] = line
        return line

    def _add(self, text: str, font: Font, scale: float) -> Line:
        scale = min(scale, 0.9 * _WIDTH / (width_of(text, font) + font.size))
        image, side, baseline = rasterise(text, font, scale)
        width, height = image.size
        if self._x + width > _WIDTH:
            self._x, self._y, self._shelf_height = 0, self._y + self._shelf_height, 0
        if self._y + height > _HEIGHT:
            self._before_emptying()
            self._lines.clear()
            self._x = self._y = self._shelf_height = 0
        x, y = self._x, self._y
        self.texture.write(x, y, image)
        self._x, self._shelf_height = x + width, max(self._shelf_height, height)
        # The outermost pixels are left out, so that filtering never reaches a neighbour.
        return Line(
            centre_x=(width / 2 - side) / scale,
            centre_y=(height / 2 - baseline) / scale + font.size * CAP_HEIGHT / 2,
            half_width=(width / 2 - 1) / scale,
            half_height=(height / 2 - 1) / scale,
            advance=(width - 2 * side) / scale,
            corners=(
                (x + 1) / _WIDTH,
                (y + 1) / _HEIGHT,
                (x + width - 1) / _WIDTH,
                (y + height - 1) / _HEIGHT,
            ),
        )
