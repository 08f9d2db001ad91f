"""What the viewer's buttons and keys do to a replay: play, pause, step, skip and change speed."""

from collections.abc import Callable
from fractions import Fraction

from p2p_arena.replay.playback import Playback
from p2p_arena.sim.core import Seconds, Tick, to_ticks
from p2p_arena.ui.effects import Effects
from p2p_arena.ui.replays.player import ReplayPlayer
from p2p_arena.ui.theme import Theme

SPEEDS = tuple(Fraction(2) ** power for power in range(-3, 5))
SKIP: Tick = to_ticks(5)
RUN_UP: Tick = to_ticks(2)
"""A jump to a marker lands this long before it, to show how it came about."""

_LOUD_UP_TO = 2
_LONGEST_FRAME: Seconds = 0.25
_JUST_PASSED: Tick = to_ticks(0.5)


class Transport:
    def __init__(self, playback: Playback, effects: Callable[[], Effects], theme: Theme) -> None:
        self.playing = True
        self.speed = Fraction(1)
        self.scrubbing = False
        self._effects = effects
        self.player = ReplayPlayer(playback, self._effects_for_speed, theme)

    def _effects_for_speed(self) -> Effects:
        return self._effects() if self.speed <= _LOUD_UP_TO else Effects(None, reduced_motion=True)

    @property
    def finished(self) -> bool:
        return self.player.at_end

    def run(self, seconds: Seconds) -> None:
        if self.scrubbing or not (self.playing or self.finished):
            return
        self.player.play(min(seconds, _LONGEST_FRAME) * float(self.speed))

    def toggle(self) -> None:
        if self.finished:
            self.player.seek(0)
            self.playing = True
        else:
            self.playing = not self.playing

    def seek(self, tick: Tick) -> None:
        if tick != self.player.tick:
            self.player.seek(tick)

    def scrub(self, tick: Tick) -> None:
        """Playing holds until `scrubbing` is cleared."""
        self.scrubbing = True
        self.seek(tick)

    def step(self, way: int) -> None:
        self.playing = False
        if way > 0:
            self.player.step()
        else:
            self.seek(self.player.tick - 1)

    def skip(self, way: int) -> None:
        self.seek(self.player.tick + way * SKIP)

    def to_marker(self, way: int) -> None:
        playback, now = self.player.playback, self.player.tick
        stops = [marker.tick - RUN_UP for marker in playback.markers]
        if way > 0:
            self.seek(next((stop for stop in stops if stop > now), playback.last_tick))
        else:
            behind = now - _JUST_PASSED * self.playing
            self.seek(max((stop for stop in stops if stop < behind), default=0))

    def change_speed(self, way: int) -> None:
        was_loud = self.speed <= _LOUD_UP_TO
        self.speed = SPEEDS[min(max(SPEEDS.index(self.speed) + way, 0), len(SPEEDS) - 1)]
        if was_loud != (self.speed <= _LOUD_UP_TO):
            self.player.seek(self.player.tick)

    def view_from(self, seat: int | None) -> None:
        self.player.seat = seat
        self.player.seek(self.player.tick)
