"""A replay in motion: where it stands, and the stage that shows it."""

import math
from collections.abc import Callable

from p2p_arena.lockstep.preview import Cue, Cues
from p2p_arena.party.match.types import Match
from p2p_arena.peer.api.snapshot import Frame
from p2p_arena.replay.playback import Playback
from p2p_arena.sim.core import TICK_SECONDS, TICKS_PER_SECOND, Seconds, Tick
from p2p_arena.sim.world import Event, World
from p2p_arena.ui.drawing.canvas import Canvas
from p2p_arena.ui.effects import Effects
from p2p_arena.ui.games.stage import Stage
from p2p_arena.ui.geometry import SCREEN, Rect
from p2p_arena.ui.parts.notices import draw_count
from p2p_arena.ui.theme import HEIGHT, NIGHT, WIDTH, Theme

_SLOW_TICKS = (-30, 12)
"""Before and after a highlight's deciding moment."""
_SLOW_PACE = 0.3
_CLOSE_UP = 1.6


def pace_at(tick: float, moment: Tick | None) -> float:
    """How fast a highlight plays at that tick."""
    slow = moment is not None and _SLOW_TICKS[0] <= tick - moment < _SLOW_TICKS[1]
    return _SLOW_PACE if slow else 1


def frame_of(match: Match, previous: World, current: World, cues: tuple[Cue, ...] = ()) -> Frame:
    """Every tick of a replay is sealed, so there is no preview."""
    return Frame(match, previous, current, current, 0, cues, catching_up=False, resumes_at=0)


class ReplayPlayer:
    def __init__(
        self, playback: Playback, effects: Callable[[], Effects] = Effects, theme: Theme = NIGHT
    ) -> None:
        self.playback = playback
        self.seat: int | None = None
        """Whose view it is. A change shows after the next seek."""
        self._effects, self._theme = effects, theme
        self._shown = SCREEN
        self.seek(0)

    @property
    def tick(self) -> Tick:
        return self.world.tick

    @property
    def at_end(self) -> bool:
        return self._position >= self.playback.last_tick

    def close_in_on(self, moment: Tick) -> None:
        """From now on, draw only the part of the field around the point or kill of that tick."""
        marker = self.playback.marker_after(moment - 1)
        if marker and marker.tick == moment and (at := self.stage.presentation.close_up_of(marker)):
            width, height = WIDTH / _CLOSE_UP, HEIGHT / _CLOSE_UP
            x = min(max(0, at[0] - width / 2), WIDTH - width)
            self._shown = Rect(x, min(max(0, at[1] - height / 2), HEIGHT - height), width, height)

    def seek(self, tick: Tick) -> None:
        """Onto a new stage, so that nothing of the old moment is seen or heard."""
        self.world = self.playback.world_at(tick)
        self._previous = self.playback.world_at(self.tick - 1)
        self._position = float(self.tick)
        self._cues = Cues(frozenset())
        self._clock: Seconds = self.tick * TICK_SECONDS
        seats = () if self.seat is None else (self.seat,)
        self.stage = Stage(self._frame, seats, self._effects())
        self.play(0)

    def play(self, seconds: Seconds) -> None:
        """In the match's own time. Past the end, only the effects run on."""
        self._clock += seconds
        self._move_to(self._position + seconds * TICKS_PER_SECOND)

    def step(self) -> None:
        """To the next whole tick."""
        self._clock += TICK_SECONDS
        self._move_to(self.tick + 1)

    def _move_to(self, position: float) -> None:
        self._position = min(position, self.playback.last_tick)
        tape, events = self.playback.replay.tape, list[Event]()
        # Sums of seconds fall a hair beyond the tick that they mean.
        for tick in range(self.tick + 1, math.ceil(self._position - 1e-6) + 1):
            self._previous, self.world = self.world, self.world.copy()
            events += self.world.step(tape.row(tick))
        self._cues.add_sealed(events, self.tick)
        blend = min(1, 1 + self._position - self.tick)
        self.stage.advance(self._frame, blend, self._clock, self._theme)

    @property
    def _frame(self) -> Frame:
        match = self.playback.replay.match
        return frame_of(match, self._previous, self.world, tuple(self._cues.recent))

    def draw(self, canvas: Canvas) -> None:
        if (shown := self._shown) != SCREEN:
            whole = Rect(*(_CLOSE_UP * each for each in SCREEN.shifted(-shown.x, -shown.y)))
            with canvas.within(whole), canvas.clipped(shown):
                self.stage.draw(canvas)
            return
        self.stage.draw(canvas)
        # A game with no seats counts down by itself.
        if self.world.seats and (to_go := self.world.countdown_ticks * TICK_SECONDS):
            draw_count(canvas, math.ceil(to_go), math.ceil(to_go) - to_go)
