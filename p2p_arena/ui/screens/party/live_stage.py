"""The stage of a match that is being played, on the window's clock."""

from collections.abc import Sequence

from p2p_arena.peer.api.snapshot import Frame
from p2p_arena.ui.games.stage import Stage
from p2p_arena.ui.shell import Shell


class LiveStage(Stage):
    def __init__(self, shell: Shell, frame: Frame, own_seats: Sequence[int] = ()) -> None:
        super().__init__(frame, own_seats, shell.effects())
        self._shell, self._followed_at = shell, shell.now

    def follow(self, frame: Frame) -> None:
        """The effects stand still from a pause until the match moves again."""
        shell, now = self._shell, self._shell.now
        passed, self._followed_at = now - self._followed_at, now
        frozen = frame.match.paused_by is not None or now < frame.resumes_at
        if not frozen and not frame.match.ended:
            shell.stay_awake()
        self.effects.reduced_motion = shell.preferences.reduced_motion
        clock = self.effects.now + (0 if frozen else passed)
        self.advance(frame, frame.blend(now), clock, shell.theme)
