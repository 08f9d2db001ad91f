"""The start and the end of a clip, as they are marked in the viewer."""

from collections.abc import Callable

from p2p_arena.ui.geometry import Rect
from p2p_arena.ui.replays.clip_dialog import ClipDialog
from p2p_arena.ui.replays.player import ReplayPlayer
from p2p_arena.ui.shell import Shell
from p2p_arena.ui.widgets.button import Button
from p2p_arena.ui.widgets.control import Control


class ClipMarks:
    """A mark that is set past the other one lets that go."""

    def __init__(
        self, shell: Shell, player: ReplayPlayer, ask: Callable[[ClipDialog | None], object]
    ) -> None:
        self.span = self._whole = (0, player.playback.last_tick)
        self.keys = {"I": self._mark_start, "O": self._mark_end, "C": self._save}
        self._shell, self._player, self._ask = shell, player, ask

    @property
    def marked(self) -> tuple[int, int] | None:
        return None if self.span == self._whole else self.span

    def controls(self, area: Rect) -> list[Control]:
        faces = {
            "I": ("Mark start", "The clip starts here"),
            "O": ("Mark end", "The clip ends here"),
            "C": ("Save clip", "As a GIF, a WebP or an MP4"),
        }
        return [
            Button(
                label, rect, label, self.keys[key], hint=f"{hint} ({self._shell.keys.label(key)})"
            )
            for rect, (key, (label, hint)) in zip(area.columns(3, 4), faces.items(), strict=True)
        ]

    def _mark_start(self) -> None:
        tick, (_, last) = min(self._player.tick, self._whole[1] - 1), self.span
        self.span = max(0, tick), last if tick < last else self._whole[1]

    def _mark_end(self) -> None:
        tick, (first, _) = min(max(1, self._player.tick), self._whole[1]), self.span
        self.span = first if first < tick else 0, tick

    def _save(self) -> None:
        self._ask(
            ClipDialog(self._shell, self._player.playback, self.span, lambda: self._ask(None))
        )
