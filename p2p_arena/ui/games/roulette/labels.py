"""The names that float round the area: which show, where, and how they keep clear of each other."""

import math
from collections.abc import Mapping, Sequence
from functools import lru_cache
from heapq import nlargest
from itertools import pairwise
from statistics import fmean
from typing import NamedTuple

from p2p_arena.games.roulette.view import RouletteView
from p2p_arena.ui.drawing.canvas import Canvas
from p2p_arena.ui.drawing.typeface import shortened, width_of
from p2p_arena.ui.games.roulette.layout import AREA, LAP, border_point, shortest, side_of
from p2p_arena.ui.games.roulette.marks import draw_health, health_width
from p2p_arena.ui.geometry import Point, Rect, lerp
from p2p_arena.ui.theme import CAPTION, STRONG, Colour, Font

ALL_SHOW_UP_TO = 30
GOLDEN_RATIO = 0.618034
"""Its multiples, less their whole parts, are spread evenly however many there are."""

_RECENT = 12
_HEALTH_HEIGHT = 16
_SMALLEST_ZOOM = 0.8


class Track(NamedTuple):
    """A ring of places round the area, for labels of one size."""

    most: int
    font: Font
    width: float
    height: float
    half_across: float
    half_down: float

    def centre(self, place: float) -> Point:
        """A label passes a corner at about twice the speed, as only one has room there."""
        side, along = side_of(place)
        if side % 2:
            length, half, size = AREA.width, self.half_across, self.width
        else:
            length, half, size = AREA.height, self.half_down, self.height
        offset, inner = along - length / 2, (length - LAP / self.most) / 2
        if abs(offset) <= inner:
            away = offset * (half - size) / inner
        else:
            fraction = (abs(offset) - inner) / (length / 2 - inner)
            away = math.copysign(half - size + size * fraction, offset)
        across, down = self.half_across, self.half_down
        x, y = ((-across, away), (away, down), (across, -away), (-away, -down))[side]
        return AREA.centre[0] + x, AREA.centre[1] + y


ROOMY = Track(16, STRONG, 104, 62, 374, 258)
TIGHT = Track(ALL_SHOW_UP_TO, CAPTION, 77, 52, 386, 258)


def shown_names(view: RouletteView) -> Sequence[int]:
    """Where not all fit: the latest to be hit, and others from all over the list."""
    if len(view.owners) <= ALL_SHOW_UP_TO:
        return view.owners
    hit = (name for name in view.owners if view.hit_ticks[name])
    shown = dict.fromkeys(nlargest(_RECENT, hit, key=view.hit_ticks.__getitem__))
    # Past twice as many, a hit comes before the labels have made room for the last.
    room = ALL_SHOW_UP_TO if len(view.owners) <= 2 * ALL_SHOW_UP_TO else 2 * _RECENT
    for name in sorted(view.owners, key=lambda name: name * GOLDEN_RATIO % 1):
        if len(shown) < room:
            shown[name] = None
    return sorted(shown)


def spread(places: Mapping[int, float], gap: float) -> dict[int, float]:
    """As near as can be to those places, in the same order, and at least `gap` apart."""
    order = sorted(places, key=lambda name: places[name] % LAP)
    if len(order) < 2:
        return dict(places)
    gaps = [(places[b] - places[a]) % LAP for a, b in pairwise([order[-1], *order])]
    first = gaps.index(max(gaps))
    order = order[first:] + order[:first]
    start = places[order[0]]
    # With the gaps taken out, places need only rise: each run that falls is pooled at its mean.
    pools: list[list[float]] = []
    for index, name in enumerate(order):
        pools.append([(places[name] - start) % LAP - index * gap])
        while len(pools) > 1 and fmean(pools[-2]) > fmean(pools[-1]):
            pools[-2:] = [pools[-2] + pools[-1]]
    slack = [mean for pool in pools for mean in [fmean(pool)] * len(pool)]
    middle, spare = (slack[0] + slack[-1]) / 2, max(0, LAP - len(order) * gap) / 2
    return {
        name: start + index * gap + min(max(own, middle - spare), middle + spare)
        for index, (name, own) in enumerate(zip(order, slack, strict=True))
    }


class Labels:
    """Its places turn with the sections, so they change only when a name comes or goes."""

    def __init__(self) -> None:
        self.places: dict[int, float] = {}
        self._track = ROOMY
        self._roominess = 1.0
        self._wanted: dict[int, float] = {}
        self._key: object = None

    def follow(self, middles: Mapping[int, float], sections: int, seconds: float) -> None:
        """Glide toward the middles of the shown sections, or jump there if `seconds` is endless."""
        if (key := (list(middles), sections)) != self._key:
            self._key, self._track = key, ROOMY if sections <= ROOMY.most else TIGHT
            self._wanted = spread(middles, LAP / self._track.most)
        left = math.exp(-10 * seconds)
        self._roominess = lerp(self._track is ROOMY, self._roominess, left)
        self.places = {
            name: wanted + left * shortest(self.places.get(name, wanted) - wanted)
            for name, wanted in self._wanted.items()
        }

    def prepare(self, canvas: Canvas, name: str) -> None:
        """For the frame on which it is first hit."""
        for line in _fitted(name, self._track)[0]:
            canvas.prepare(line, self._track.font)

    def rect(self, place: float) -> Rect:
        x, y = self._track.centre(place)
        if 0.001 < self._roominess < 0.999:
            (x1, y1), (x2, y2) = TIGHT.centre(place), ROOMY.centre(place)
            x, y = lerp(x1, x2, self._roominess), lerp(y1, y2, self._roominess)
        return Rect.around(x, y, self._track.width, self._track.height)

    def draw(
        self,
        canvas: Canvas,
        name: str,
        place: float,
        section: float,
        health: tuple[int, int],
        colour: Colour,
    ) -> None:
        """At `place`, with a line to the middle of its section."""
        track, (x, y) = self._track, self.rect(place).centre
        lines, zoom, width = _fitted(name, track)
        # A name has only its share of the border, on the TV too.
        as_fitted = track.font.size / canvas.theme.legible(track.font).size
        pitch, hearts = track.font.size + 1, health_width(health[1])
        half_width, half_height = max(width, hearts) / 2, (len(lines) * pitch + _HEALTH_HEIGHT) / 2
        from_x, from_y = border_point(section)
        across, down = from_x - x, from_y - y
        outside = max(abs(across) / (half_width + 6), abs(down) / (half_height + 4))
        if outside > 1:
            canvas.line(
                from_x, from_y, x + across / outside, y + down / outside, 1.5, colour.fade(0.5)
            )
        y += pitch / 2 - half_height
        for line in lines:
            canvas.text(line, x, y, track.font, colour, align="centre", zoom=zoom * as_fitted)
            y += pitch
        draw_health(canvas, x - hearts / 2, y, *health, colour)


@lru_cache(maxsize=1024)
def _fitted(name: str, track: Track) -> tuple[tuple[str, ...], float, float]:
    """One or two lines, made a little smaller before they are cut; their zoom; their width."""
    font, room = track.font, track.width - 4

    def widest(lines: tuple[str, ...]) -> float:
        return max(width_of(line, font) for line in lines)

    lines: tuple[str, ...] = (name,)
    if widest(lines) > room:
        cuts = [at + 1 for at, letter in enumerate(name[:-1]) if letter in " -"]
        splits: list[tuple[str, ...]] = [(name[:at].rstrip(), name[at:]) for at in cuts]
        whole = [split for split in splits if widest(split[:1]) * _SMALLEST_ZOOM <= room]
        lines = min(whole or splits[:1] or [lines], key=widest)
    lines = tuple(shortened(line, font, room / _SMALLEST_ZOOM) for line in lines)
    zoom = min(1, room / max(1, widest(lines)))
    return lines, zoom, widest(lines) * zoom
