"""The lobby's panel for the next game and its settings, which the host edits and all see."""

import math
from functools import partial

from msgspec.structs import replace

from p2p_arena.games.game import AnyGame
from p2p_arena.games.registry import GAMES
from p2p_arena.games.settings import Option, Settings, Value, options_of
from p2p_arena.party.entries import Configure
from p2p_arena.ui.drawing.canvas import Canvas
from p2p_arena.ui.games.registry import PRESENTATIONS
from p2p_arena.ui.geometry import Rect
from p2p_arena.ui.parts.emblem import draw_emblem
from p2p_arena.ui.screens.visit import Visit
from p2p_arena.ui.shell import Shell
from p2p_arena.ui.theme import GAP, NOTE, ROW_HEIGHT, STEP
from p2p_arena.ui.widgets.control import Control
from p2p_arena.ui.widgets.panel import heading_of, inside
from p2p_arena.ui.widgets.scroll import Rows
from p2p_arena.ui.widgets.stepper import Stepper

_STEPPER_WIDTH = 168
_TRUST_SECONDS = 0.5


class SetupPanel:
    def __init__(self, shell: Shell, visit: Visit, panel: Rect) -> None:
        self._shell, self._visit, self._panel = shell, visit, panel
        top, area = inside(panel).cut_top(96, GAP)
        self._emblem, top = top.cut_left(96, GAP)
        self._game, self._tagline = top.cut_top(ROW_HEIGHT, STEP)
        self._rows = Rows(area, 36, 4)
        self._asked: tuple[Configure | None, float] = (None, -math.inf)

    @property
    def current(self) -> Configure:
        """What was just asked for counts already, or a quick second click would be lost."""
        asked, at = self._asked
        if asked and self._shell.now - at < _TRUST_SECONDS:
            return asked
        party = self._visit.party
        return Configure(party.game, party.settings, party.bots)

    @property
    def game(self) -> AnyGame:
        return GAMES[self.current.game]

    @property
    def _declared(self) -> dict[str, Option]:
        kind: type[Settings] = self.game.settings
        return options_of(kind)

    def value_of(self, name: str) -> Value | None:
        option = self._declared.get(name)
        return self.current.settings.get(name, option.default) if option else None

    def change(self, **changes: object) -> None:
        asked = replace(self.current, **changes)
        self._asked = (asked, self._shell.now)
        self._visit.post(asked)

    def _set(self, name: str, value: Value) -> None:
        self.change(settings=self.current.settings | {name: value})

    def _options(self) -> list[tuple[Option, Rect]]:
        options = self._declared.values()
        idle = Settings.__struct_fields__ if self.game.seatless else ("on_lag",) * self._visit.local
        return self._rows.place([option for option in options if option.name not in idle])

    def controls(self) -> list[Control]:
        hosting = self._visit.snapshot.hosting
        game = Stepper(
            "game",
            self._game,
            self.current.game,
            list(PRESENTATIONS),
            lambda name: self.change(game=name, settings={}),
            lambda name: GAMES[name].title,
            enabled=hosting,
        )
        settings = [
            Stepper(
                f"setting {option.name}",
                row.cut_right(_STEPPER_WIDTH)[0],
                self.current.settings.get(option.name, option.default),
                option.choices,
                partial(self._set, option.name),
                enabled=hosting,
            )
            for option, row in self._options()
        ]
        return [game, *settings, *self._rows.bar("settings")]

    def paint(self, canvas: Canvas) -> None:
        theme = canvas.theme
        draw_emblem(canvas, self.game, self._emblem)
        canvas.paragraph(PRESENTATIONS[self.game.name].tagline, self._tagline, NOTE, theme.muted)
        if not self._visit.snapshot.hosting:
            canvas.label("The host chooses", heading_of(self._panel), NOTE, theme.faint, "right")
        for option, row in self._options():
            canvas.label(option.title, row.cut_right(_STEPPER_WIDTH, STEP)[1], NOTE)
