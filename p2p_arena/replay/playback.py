"""A replay that can be shown at any tick: keyframes in memory, and every event."""

from bisect import bisect_right

from p2p_arena.replay.played import as_played
from p2p_arena.replay.replay import Replay
from p2p_arena.sim.core import Tick, to_ticks
from p2p_arena.sim.world import Event, World

KEYFRAME_EVERY: Tick = to_ticks(5)


class Playback:
    def __init__(self, replay: Replay) -> None:
        self.replay = as_played(replay)
        self.last_tick: Tick = replay.tape.ticks
        self.markers: list[Event] = []
        """The points, kills and volleys, for a timeline."""
        self._keyframes = [replay.opening]
        for start in range(0, self.last_tick, KEYFRAME_EVERY):
            world, events = self._run(start, min(self.last_tick, start + KEYFRAME_EVERY))
            self._keyframes.append(world)
            self.markers += [event for event in events if event.kind in replay.game.announcements]

    def world_at(self, tick: Tick) -> World:
        """A world of the caller's own. The tick is kept within the replay."""
        tick = max(0, min(self.last_tick, tick))
        world = self._keyframes[tick // KEYFRAME_EVERY].copy()
        world.play(self.replay.tape, tick)
        return world

    def events_between(self, after: Tick, through: Tick) -> list[Event]:
        return self._run(max(0, after), min(self.last_tick, through))[1] if after < through else []

    def marker_after(self, tick: Tick) -> Event | None:
        position = bisect_right(self.markers, tick, key=lambda event: event.tick)
        return self.markers[position] if position < len(self.markers) else None

    def _run(self, after: Tick, through: Tick) -> tuple[World, list[Event]]:
        world = self.world_at(after)
        events: list[Event] = []
        if after < through:
            world.run(self.replay.tape.rows(after, through), through - after, events=events)
        return world, events
