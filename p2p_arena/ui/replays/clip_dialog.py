"""Asks what kind of file a clip should be, and then shows how far it has got."""

from collections.abc import Callable
from functools import partial

from p2p_arena.replay.playback import Playback
from p2p_arena.sim.core import Tick, clock_time
from p2p_arena.ui.drawing.canvas import Canvas
from p2p_arena.ui.geometry import Rect
from p2p_arena.ui.parts.dialog import Answer, Dialog
from p2p_arena.ui.replays.clips import Saving
from p2p_arena.ui.replays.export.formats import FORMATS
from p2p_arena.ui.shell import Shell
from p2p_arena.ui.theme import GAP, MARGIN, NOTE, PADDING
from p2p_arena.ui.widgets.control import Control


class ClipDialog(Dialog):
    def __init__(
        self, shell: Shell, playback: Playback, span: tuple[Tick, Tick], close: Callable[[], object]
    ) -> None:
        kinds = [Answer(kind.title, partial(self._save, end)) for end, kind in FORMATS.items()]
        what = f"From {clock_time(span[0])} to {clock_time(span[1])}."
        if span == (0, playback.last_tick):
            what = "The whole match. For a part of it, mark a start and an end first."
        super().__init__(shell, "Save a clip", what, [*kinds, Answer("Cancel", close)], close)
        self._playback, self._span, self._close = playback, span, close
        self.saving: Saving | None = None

    def controls(self) -> list[Control]:
        controls = super().controls()
        for control, kind in zip(controls, () if self.saving else FORMATS.values(), strict=False):
            control.hint, control.enabled = kind.obstacle, not kind.obstacle
        return controls

    def _save(self, suffix: str) -> None:
        first, last = self._span
        cut = FORMATS[suffix].cut(self._playback, first, last)
        self.saving = saving = Saving(self.shell, self._playback, cut, f"-{first}-{last}{suffix}")
        self.title, self._escape = "Saving the clip", saving.cancel
        self.message = f"It is long, so it runs at {cut.speed} times the speed." * (cut.speed > 1)
        self._answers = [Answer("Cancel", saving.cancel)]

    def update(self) -> None:
        if self.saving and self.saving.over:
            self._close()

    def body_height(self) -> float:
        return MARGIN + PADDING if self.saving else super().body_height()

    def paint_body(self, canvas: Canvas, area: Rect) -> None:
        if not (saving := self.saving):
            super().paint_body(canvas, area)
            return
        theme, fraction = canvas.theme, saving.written / saving.frames
        bar, below = area.cut_top(GAP, GAP)
        canvas.rect(bar, theme.field, radius=GAP / 2)
        canvas.rect(bar.cut_left(max(GAP, bar.width * fraction))[0], theme.accent, radius=GAP / 2)
        canvas.label(f"{fraction:.0%}  {self.message}".strip(), below, NOTE, theme.muted, "centre")
