"""The question that an ambiguous list raises: which part of it is the names?"""

from collections.abc import Callable
from functools import partial

from p2p_arena.store.names.reading import Choice, Reading
from p2p_arena.ui.drawing.canvas import Canvas
from p2p_arena.ui.geometry import Rect
from p2p_arena.ui.parts.dialog import Answer, Dialog
from p2p_arena.ui.shell import Shell
from p2p_arena.ui.theme import CAPTION, GAP, NOTE, STEP, STRONG
from p2p_arena.ui.widgets.button import Button
from p2p_arena.ui.widgets.control import Control
from p2p_arena.ui.widgets.scroll import Rows

_ROW = 64
_MOST_ROWS = 5


class ColumnDialog(Dialog):
    width = 720.0

    def __init__(
        self,
        shell: Shell,
        reading: Reading,
        pick: Callable[[Choice], object],
        cancel: Callable[[], object],
    ) -> None:
        answers = [Answer("Cancel", cancel)]
        super().__init__(shell, "Where are the names?", f"{reading.doubt}.", answers, cancel)
        self._choices, self._pick = reading.choices, pick
        self._list_height = min(len(self._choices), _MOST_ROWS) * (_ROW + STEP) - STEP
        self._rows = Rows(self.body.cut_bottom(self._list_height)[0], _ROW, STEP)

    def body_height(self) -> float:
        return super().body_height() + GAP + self._list_height

    def controls(self) -> list[Control]:
        choices = [
            Button(c.key, row, "", partial(self._pick, c), content=partial(_draw_choice, c, row))
            for c, row in self._rows.place(self._choices)
        ]
        return [*choices, *self._rows.bar("choices"), *super().controls()]


def _draw_choice(choice: Choice, row: Rect, canvas: Canvas) -> None:
    title, sample = row.inset(GAP, STEP).cut_top(26)
    count, title = title.cut_right(64)
    canvas.label(choice.title, title, STRONG)
    canvas.label(str(len(choice.names)), count, CAPTION, canvas.theme.accent, "right")
    canvas.label(choice.sample, sample, NOTE, canvas.theme.muted)
