"""Rectangles on the canvas, and the cuts that lay a screen out. y points down from the top left."""

from typing import NamedTuple

from p2p_arena.ui.theme import HEIGHT, WIDTH

Point = tuple[float, float]


class Rect(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @classmethod
    def around(cls, x: float, y: float, width: float, height: float) -> "Rect":
        return cls(x - width / 2, y - height / 2, width, height)

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def centre(self) -> Point:
        return self.x + self.width / 2, self.y + self.height / 2

    def holds(self, x: float, y: float) -> bool:
        return self.x <= x < self.right and self.y <= y < self.bottom

    def inset(self, across: float, down: float | None = None) -> "Rect":
        down = across if down is None else down
        return Rect(self.x + across, self.y + down, self.width - 2 * across, self.height - 2 * down)

    def shifted(self, across: float, down: float) -> "Rect":
        return Rect(self.x + across, self.y + down, self.width, self.height)

    def overlap(self, other: "Rect") -> "Rect":
        x, y = max(self.x, other.x), max(self.y, other.y)
        right, bottom = min(self.right, other.right), min(self.bottom, other.bottom)
        return Rect(x, y, max(0, right - x), max(0, bottom - y))

    def outside(self, hole: "Rect") -> "list[Rect]":
        """The four parts that are left around a rectangle inside it."""
        above, rest = self.cut_top(hole.y - self.y)
        band, below = rest.cut_top(hole.height)
        left, rest = band.cut_left(hole.x - self.x)
        return [above, below, left, rest.cut_left(hole.width)[1]]

    def cut_top(self, height: float, gap: float = 0) -> "tuple[Rect, Rect]":
        """Like every cut, it gives the piece and then the rest."""
        rest = Rect(self.x, self.y + height + gap, self.width, self.height - height - gap)
        return self._replace(height=height), rest

    def cut_bottom(self, height: float, gap: float = 0) -> "tuple[Rect, Rect]":
        rest, piece = self.cut_top(self.height - height - gap, gap)
        return piece, rest

    def cut_left(self, width: float, gap: float = 0) -> "tuple[Rect, Rect]":
        rest = Rect(self.x + width + gap, self.y, self.width - width - gap, self.height)
        return self._replace(width=width), rest

    def cut_right(self, width: float, gap: float = 0) -> "tuple[Rect, Rect]":
        rest, piece = self.cut_left(self.width - width - gap, gap)
        return piece, rest

    def columns(self, count: int, gap: float = 0) -> "list[Rect]":
        width = (self.width - gap * (count - 1)) / count
        return [Rect(self.x + n * (width + gap), self.y, width, self.height) for n in range(count)]

    def row(self, index: int, height: float, gap: float = 0) -> "Rect":
        return Rect(self.x, self.y + index * (height + gap), self.width, height)


SCREEN = Rect(0, 0, WIDTH, HEIGHT)


def fitted(width: int, height: int) -> Rect:
    """Where the canvas goes in a window of that size: as large as keeps its shape, centred."""
    scale = min(width / WIDTH, height / HEIGHT)
    across, down = max(1, round(WIDTH * scale)), max(1, round(HEIGHT * scale))
    return Rect((width - across) // 2, (height - down) // 2, across, down)


def lerp(start: float, end: float, fraction: float) -> float:
    return start + (end - start) * fraction


def ease_out(progress: float) -> float:
    """From 0 to 1, fast and then slow. It stays at its ends outside that range."""
    return 1 - (1 - min(1.0, max(0.0, progress))) ** 3
