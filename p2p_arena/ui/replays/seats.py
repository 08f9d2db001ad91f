"""The viewer's seats: each one's held keys, and the choice of one to take over."""

from collections.abc import Callable
from functools import partial

from p2p_arena.party.text import plain
from p2p_arena.sim.core import clock_time
from p2p_arena.ui.drawing.canvas import Canvas
from p2p_arena.ui.drawing.typeface import width_of
from p2p_arena.ui.geometry import Rect
from p2p_arena.ui.parts.dialog import Answer, Dialog
from p2p_arena.ui.replays.player import ReplayPlayer
from p2p_arena.ui.shell import Shell
from p2p_arena.ui.theme import CAPTION, CONTROL_HEIGHT, GAP, MARGIN, NOTE, PADDING, STEP
from p2p_arena.ui.widgets.button import Button
from p2p_arena.ui.widgets.control import Control

_TWO_LINES = 44
_CAP_HEIGHT = 20


def held_keys(player: ReplayPlayer, seat: int) -> list[str]:
    replay = player.playback.replay
    return replay.describe_input(replay.tape.row(player.tick)[seat]).split()


def draw_seat(player: ReplayPlayer, seat: int, row: Rect, canvas: Canvas) -> None:
    """The name over its keys, or beside them in a low row."""
    theme, scene, inner = canvas.theme, player.stage.scene, row.inset(STEP, 3)
    colour = player.stage.colour_of(seat)
    if player.seat == seat:
        canvas.rect(row, colour.fade(0.14), radius=10, border=colour)
    name, keys = inner.cut_top(inner.height / 2) if row.height >= _TWO_LINES else inner.cut_left(88)
    dot, name = name.cut_left(10, 6)
    canvas.disc(*dot.centre, 5, colour)
    canvas.label(plain(scene.name_of(seat)), name, CAPTION)
    words = held_keys(player, seat)
    widths = [round(width_of(word, NOTE)) + STEP for word in words]
    if sum(widths) + 3 * len(words) > keys.width:
        canvas.label(" ".join(words), keys, NOTE)
        return
    if not words:
        canvas.label("no keys", keys.shifted(GAP, 0), NOTE, theme.faint)
    for word, width in zip(words, widths, strict=True):
        cap, keys = keys.cut_left(width, 3)
        canvas.rect(Rect.around(*cap.centre, width, _CAP_HEIGHT), colour.fade(0.28), radius=5)
        canvas.text(word, cap.centre[0], cap.centre[1] - 1, NOTE, align="centre")


class TakeOverDialog(Dialog):
    width = 640.0

    def __init__(
        self,
        shell: Shell,
        player: ReplayPlayer,
        take: Callable[[int], None],
        dismiss: Callable[[], None],
    ) -> None:
        super().__init__(shell, "Take over from here", "", [Answer("Cancel", dismiss)], dismiss)
        self._player, self._take = player, take
        self.form.focus = f"seat {player.seat or 0}"

    def body_height(self) -> float:
        return 2 * PADDING + (self._player.world.seats + 1) // 2 * (CONTROL_HEIGHT + STEP) - STEP

    def controls(self) -> list[Control]:
        scene, area = self._player.stage.scene, self.body.cut_top(2 * PADDING)[1]
        seats: list[Control] = [
            Button(
                f"seat {seat}",
                area.row(seat // 2, CONTROL_HEIGHT, STEP).columns(2, STEP)[seat % 2],
                plain(name),
                partial(self._take, seat),
                ink=self._player.stage.colour_of(seat),
            )
            for seat, name in enumerate(scene.match.names)
        ]
        return [*seats, *super().controls()]

    def paint_body(self, canvas: Canvas, area: Rect) -> None:
        when = clock_time(self._player.tick)
        advice = f"Pick a seat to play on from {when}. Bots take the others, in a new replay."
        canvas.label(advice, area.cut_top(MARGIN)[0], NOTE, canvas.theme.muted, "centre")
