"""Shows the frames of one match, whether they come from a peer, a replay or an exhibition."""

import math
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

from p2p_arena.games.registry import GAMES
from p2p_arena.party.values import Slot
from p2p_arena.peer.api.snapshot import Frame
from p2p_arena.sim.core import Seconds, to_ticks
from p2p_arena.ui.controllers.slots import SlotControls
from p2p_arena.ui.drawing.canvas import Canvas
from p2p_arena.ui.effects import Effects
from p2p_arena.ui.games.emphasis import BEACON_SECONDS, draw_beacon
from p2p_arena.ui.games.input_mapper import InputMapper
from p2p_arena.ui.games.registry import PRESENTATIONS
from p2p_arena.ui.games.scene import Scene
from p2p_arena.ui.theme import NIGHT, Colour, Theme

_STALE_TICKS = to_ticks(1)


class Stage:
    """Call `advance` for each frame, and `draw` for those that are seen.

    The first frame's cues count as already seen, so a seek makes a new stage.
    """

    def __init__(
        self,
        frame: Frame,
        own_seats: Sequence[int] = (),
        effects: Effects | None = None,
        *,
        backdrop: bool = False,
    ) -> None:
        self.own_seats = tuple(own_seats)
        self.effects = effects or Effects()
        self.mappers: list[InputMapper[Any]] = []
        self._backdrop = backdrop
        self._pointed_at: dict[int, Seconds] = {}
        # Worlds never change once they are in a frame, and each shows in several frames.
        self._view = lru_cache(maxsize=4)(GAMES[frame.match.game].view)
        self.presentation = PRESENTATIONS[frame.match.game](self.effects)
        self.presentation.mappers = self.mappers
        self._seen = frame.cues[-1].serial if frame.cues else 0
        self.scene = self._scene(frame, 1, self.effects.now, NIGHT)
        self.effects.crowded = self.scene.crowded

    @property
    def own_slots(self) -> list[Slot]:
        return [self.scene.player_in(seat).slot for seat in self.scene.seats_at_keys]

    def take_controls(self, controls: Mapping[Slot, SlotControls]) -> None:
        """Make an input mapper for each seat that is played at the keys."""
        self.mappers[:] = [
            self.presentation.mapper(seat, controls[slot])
            for seat, slot in zip(self.scene.seats_at_keys, self.own_slots, strict=True)
        ]

    def advance(self, frame: Frame, blend: float, now: Seconds, theme: Theme = NIGHT) -> None:
        """`now` drives the effects: hold it to freeze them, or scale it for slow motion."""
        self.scene = self._scene(frame, blend, now, theme)
        self.effects.advance(now)
        for serial, event in frame.cues:
            fresh = serial > self._seen and frame.sealed.tick - event.tick <= _STALE_TICKS
            if fresh and not frame.catching_up:
                self.presentation.react(event, self.scene)
        self._seen = frame.cues[-1].serial if frame.cues else 0
        self.presentation.observe(self.scene)

    def draw(self, canvas: Canvas) -> None:
        self.presentation.draw(canvas, self.scene)
        for seat in filter(self.is_pointing_at, self._pointed_at):
            if at := self.presentation.place_of(self.scene, seat):
                age = (self.effects.now - self._pointed_at[seat]) / BEACON_SECONDS
                steady = self.effects.reduced_motion
                draw_beacon(canvas, *at, self.colour_of(seat), age, steady=steady)

    def point_at(self, seat: int) -> None:
        self._pointed_at[seat] = self.effects.now

    def is_pointing_at(self, seat: int) -> bool:
        return self.effects.now - self._pointed_at.get(seat, -math.inf) < BEACON_SECONDS

    def colour_of(self, seat: int) -> Colour:
        return self.presentation.colour_of(self.scene, seat)

    def _scene(self, frame: Frame, blend: float, now: Seconds, theme: Theme) -> Scene[Any]:
        return Scene(
            match=frame.match,
            previous=self._view(frame.previous),
            current=self._view(frame.current),
            sealed=self._view(frame.sealed),
            blend=blend,
            tick=frame.current.tick,
            countdown_ticks=frame.current.countdown_ticks,
            over=frame.sealed.over,
            own_seats=self.own_seats,
            now=now,
            theme=theme,
            backdrop=self._backdrop,
        )
