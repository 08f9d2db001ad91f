"""Which ticks a clip shows, at what size and pace, and its pictures."""

import math
from collections.abc import Callable, Iterator
from typing import NamedTuple, TypeAlias

from PIL import Image

from p2p_arena.replay.playback import Playback
from p2p_arena.sim.core import TICK_SECONDS, Seconds, Tick
from p2p_arena.ui.drawing.canvas import Paint
from p2p_arena.ui.effects import Effects
from p2p_arena.ui.replays.player import ReplayPlayer, pace_at
from p2p_arena.ui.theme import Theme

MOST_FRAMES = 1800
"""In an animated picture."""
LAST_FRAME_MS = 1500
VIDEO_FRAME_RATE = 30

_DELAYS_MS = (40, 50, 80, 100)
"""A GIF counts in hundredths of a second."""
_LARGE_UP_TO_SECONDS = 30
_SETTLING_SECONDS = 0.6
"""A winner is announced by an animation that only begins on the last tick."""

Render: TypeAlias = Callable[[Paint, tuple[int, int], Theme], Image.Image]


class Cut(NamedTuple):
    first: Tick
    last: Tick
    size: tuple[int, int]
    delay_ms: float
    speed: int
    moment: Tick | None = None
    """It is shown close up, and in slow motion."""
    tail: int = 0
    """Frames after the match's end, in which its effects and sounds die away."""

    @property
    def frame_seconds(self) -> Seconds:
        """How much of the match passes between two frames."""
        return self.delay_ms * self.speed / 1000

    @property
    def steps(self) -> list[Seconds]:
        """How much of the match passes after each frame but the last."""
        steps, at = [], float(self.first)
        while round(left := (self.last - at) * TICK_SECONDS, 6) > 0:
            steps.append(min(left, self.frame_seconds * pace_at(at, self.moment)))
            at += steps[-1] / TICK_SECONDS
        return steps + [self.frame_seconds] * self.tail

    @property
    def frames(self) -> int:
        return len(self.steps) + 1


class ClipSource(NamedTuple):
    """All that a clip is drawn from. `draw` may raise `DisplayError`."""

    playback: Playback
    cut: Cut
    draw: Render
    theme: Theme

    def player(self, effects: Callable[[], Effects]) -> ReplayPlayer:
        player = ReplayPlayer(self.playback, effects, self.theme)
        if self.cut.moment is not None:
            player.close_in_on(self.cut.moment)
        return player

    def picture(self, player: ReplayPlayer) -> Image.Image:
        return self.draw(player.draw, self.cut.size, self.theme)

    def pictures(self, player: ReplayPlayer) -> Iterator[Image.Image]:
        player.seek(self.cut.first)
        for step in self.cut.steps:
            yield self.picture(player)
            player.play(step)
        if player.at_end and not self.cut.tail:
            player.play(_SETTLING_SECONDS)
        yield self.picture(player)


def steady_effects() -> Effects:
    """A shaking screen changes every pixel, and an animated picture pays for each."""
    effects = Effects()
    effects.shakes = False
    return effects


def picture_cut(playback: Playback, first: Tick, last: Tick) -> Cut:
    """A longer stretch gets a smaller picture, then fewer frames a second, then a higher speed."""
    seconds = (last - first) * TICK_SECONDS
    size = (960, 540) if seconds <= _LARGE_UP_TO_SECONDS else (640, 360)
    needed_ms = 1000 * seconds / (MOST_FRAMES - 1)
    speed = max(1, math.ceil(needed_ms / _DELAYS_MS[-1]))
    delay = next((ms for ms in _DELAYS_MS if ms * speed >= needed_ms), _DELAYS_MS[-1])
    return Cut(first, last, size, delay, speed)


def video_cut(playback: Playback, first: Tick, last: Tick) -> Cut:
    tail = VIDEO_FRAME_RATE * LAST_FRAME_MS // 1000 * (last == playback.last_tick)
    return Cut(first, last, (1280, 720), 1000 / VIDEO_FRAME_RATE, 1, tail=tail)
