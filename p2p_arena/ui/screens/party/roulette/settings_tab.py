"""The second tab: the logo, the variance, everyone's health and the number of winners."""

from functools import partial

from p2p_arena.games.roulette.game import LOGO_SIDE, RouletteSettings, logo_size
from p2p_arena.games.settings import options_of
from p2p_arena.ui.drawing.canvas import Canvas
from p2p_arena.ui.games.roulette.logo import draw_logo
from p2p_arena.ui.geometry import Rect
from p2p_arena.ui.screens.party.roulette.editor import Editor
from p2p_arena.ui.screens.party.roulette.file_import import FileImport
from p2p_arena.ui.theme import CAPTION, GAP, LABEL, NOTE, PADDING, ROW_HEIGHT, STEP, Theme
from p2p_arena.ui.widgets.button import Button
from p2p_arena.ui.widgets.control import Control
from p2p_arena.ui.widgets.stepper import Stepper

_LOGO_BOX = 136
_SETTINGS = {
    "variance": ("± {}°", "How far a bounce may stray from the mirror angle, at random."),
    "health": ("{}", "The hits that each name can take. The list can set one name apart."),
    "winners": ("{}", "Different people, drawn one after another."),
}


class SettingsTab:
    def __init__(self, editor: Editor, file_import: FileImport, area: Rect) -> None:
        self._editor, self._import = editor, file_import
        self._heading, rest = area.cut_top(PADDING, STEP)
        logo, rest = rest.cut_top(_LOGO_BOX, PADDING)
        self._logo_box, self._beside = logo.cut_left(_LOGO_BOX, GAP)
        self._rows = {name: rest.row(n, 112) for n, name in enumerate(_SETTINGS)}

    def controls(self) -> list[Control]:
        editor, free = self._editor, not self._editor.lock
        choose, default = (self._beside.row(n, ROW_HEIGHT, STEP) for n in range(2))
        own, forget = bool(editor.lineup.picture), partial(editor.set_picture, None)
        steppers = [
            Stepper(
                name,
                row.shifted(0, GAP).cut_top(ROW_HEIGHT)[0].cut_right(136)[0],
                getattr(editor.settings, name),
                options_of(RouletteSettings)[name].choices,
                partial(editor.set, name),
                _SETTINGS[name][0].format,
                enabled=free,
            )
            for name, row in self._rows.items()
        ]
        return [
            Button("logo", choose, "Choose a picture", self._import.choose_logo, enabled=free),
            Button("built-in", default, "Use the built-in logo", forget, enabled=free and own),
            *steppers,
        ]

    def paint(self, canvas: Canvas, stage: Theme) -> None:
        theme, picture = canvas.theme, self._editor.lineup.picture
        canvas.label("LOGO", self._heading, CAPTION, theme.muted)
        canvas.label(self._editor.lock, self._heading, NOTE, theme.fire, "right")
        canvas.rect(self._logo_box, stage.field, radius=12)
        size = (side * (_LOGO_BOX - 2 * GAP) / LOGO_SIDE for side in logo_size(picture))
        draw_logo(canvas, Rect.around(*self._logo_box.centre, *size), picture, stage.accent)
        advice = "PNG or JPEG. You can also drop it on the window."
        canvas.paragraph(advice, self._beside.cut_bottom(46)[0].shifted(0, 4), NOTE, theme.muted)
        for name, row in self._rows.items():
            canvas.rect(row.cut_top(1)[0], theme.control)
            title, rest = row.cut_top(GAP)[1].cut_top(ROW_HEIGHT, STEP)
            canvas.label(options_of(RouletteSettings)[name].title, title, LABEL)
            canvas.paragraph(_SETTINGS[name][1], rest, NOTE, theme.muted)
