"""The viewer's seats: each one's held keys, and the choice of one to take over."""

import math
from collections.abc import Callable
from functools import partial

from p2p_arena.party.text import isolated, plain
from p2p_arena.sim.core import clock_time
from p2p_arena.ui.drawing.canvas import Canvas
from p2p_arena.ui.drawing.names import short_names
from p2p_arena.ui.drawing.typeface import width_of
from p2p_arena.ui.geometry import Rect
from p2p_arena.ui.parts.dialog import Answer, Dialog
from p2p_arena.ui.replays.player import ReplayPlayer
from p2p_arena.ui.shell import Shell
from p2p_arena.ui.theme import (
    CAPTION,
    CONTROL_HEIGHT,
    GAP,
    MARGIN,
    NOTE,
    PADDING,
    STEP,
    STRONG,
    Font,
)
from p2p_arena.ui.widgets.button import Button
from p2p_arena.ui.widgets.control import Control

_TWO_LINES = 44
_NARROW = 160
_CAP_HEIGHT = 20


def held_keys(player: ReplayPlayer, seat: int) -> list[str]:
    replay = player.playback.replay
    return replay.describe_input(replay.tape.row(player.tick)[seat]).split()


def _short(player: ReplayPlayer, font: Font, width: float) -> tuple[str, ...]:
    return short_names(tuple(map(plain, player.stage.scene.match.names)), font, width)


def describe_seat(player: ReplayPlayer, seat: int) -> str:
    keys = " ".join(held_keys(player, seat)) or "no keys"
    return f"{isolated(plain(player.stage.scene.name_of(seat)))}: {keys}"


def draw_seat(player: ReplayPlayer, seat: int, row: Rect, canvas: Canvas) -> None:
    """The name over its keys, or beside them in a low row, or alone in a narrow one."""
    theme, inner = canvas.theme, row.inset(STEP, 3)
    colour = player.stage.colour_of(seat)
    if player.seat == seat:
        canvas.rect(row, colour.fade(0.14), radius=10, border=colour)
    alone = row.width < _NARROW
    name, keys = inner.cut_left(inner.width if alone else 104)
    if row.height >= _TWO_LINES:
        name, keys = inner.cut_top(inner.height / 2)
    dot, name = name.cut_left(10, 6)
    canvas.disc(*dot.centre, 5, colour)
    canvas.text(_short(player, CAPTION, name.width)[seat], name.x, name.centre[1], CAPTION)
    if alone:
        return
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
    def __init__(
        self,
        shell: Shell,
        player: ReplayPlayer,
        take: Callable[[int], None],
        dismiss: Callable[[], None],
    ) -> None:
        self._across, self.width = (2, 640.0) if player.world.seats <= 8 else (4, 1120.0)
        super().__init__(shell, "Take over from here", "", [Answer("Cancel", dismiss)], dismiss)
        self._player, self._take = player, take
        self.form.focus = f"seat {player.seat or 0}"

    def body_height(self) -> float:
        lines = math.ceil(self._player.world.seats / self._across)
        return 2 * PADDING + lines * (CONTROL_HEIGHT + STEP) - STEP

    def controls(self) -> list[Control]:
        across, area = self._across, self.body.cut_top(2 * PADDING)[1]
        seats: list[Control] = [
            Button(
                f"seat {seat}",
                area.row(seat // across, CONTROL_HEIGHT, STEP).columns(across, STEP)[seat % across],
                name,
                partial(self._take, seat),
                ink=self._player.stage.colour_of(seat),
            )
            for seat, name in enumerate(
                _short(self._player, STRONG, area.width / across - 2 * PADDING)
            )
        ]
        return [*seats, *super().controls()]

    def paint_body(self, canvas: Canvas, area: Rect) -> None:
        when = clock_time(self._player.tick)
        advice = f"Pick a seat to play on from {when}. Bots take the others, in a new replay."
        canvas.label(advice, area.cut_top(MARGIN)[0], NOTE, canvas.theme.muted, "centre")
