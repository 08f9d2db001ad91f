"""Choosing the game to begin with: alone, at one keyboard, or as the host of a lobby."""

import math
from dataclasses import replace
from functools import partial
from typing import Literal

from p2p_arena.games.game import AnyGame
from p2p_arena.peer.api.commands import CreateParty
from p2p_arena.runtime.launch import LaunchError, host_party, play_locally
from p2p_arena.ui.drawing.canvas import Canvas
from p2p_arena.ui.drawing.typeface import width_of
from p2p_arena.ui.games.registry import PRESENTATIONS
from p2p_arena.ui.geometry import Rect
from p2p_arena.ui.parts.emblem import draw_emblem, playable_games, seat_count
from p2p_arena.ui.parts.page import BODY, back_button, keyboard_stepper, paint_page
from p2p_arena.ui.screen import Screen
from p2p_arena.ui.screens.party import PartyScreen
from p2p_arena.ui.shell import Shell
from p2p_arena.ui.theme import CAPTION, GAP, NOTE, PADDING, TEXT, TITLE
from p2p_arena.ui.widgets.button import Button
from p2p_arena.ui.widgets.control import Control

Mode = Literal["single", "shared", "host"]

_WORDS = {
    "single": ("Single player", "Pick a game. Bots take the other seats."),
    "shared": ("Same keyboard", "Pick a game for two at this keyboard."),
    "host": ("Host a lobby", "Pick the first game. You can change it in the lobby."),
}
_CARD_WIDTH, _CARD_HEIGHT = 288, 360
_MOST_IN_ONE_ROW = 5
_WIDE_CARDS_A_ROW, _WIDE_CARD_HEIGHT = 3, 152


class PickerScreen(Screen):
    def __init__(self, shell: Shell, mode: Mode) -> None:
        super().__init__(shell)
        self._mode = mode
        self.title, self._advice = _WORDS[mode]
        self._games = [game for game in playable_games() if mode != "shared" or game.max_seats > 1]

    def controls(self) -> list[Control]:
        cards = _cards(len(self._games))
        controls: list[Control] = [
            Button(
                game.name, card, "", partial(self._begin, game), content=partial(_card, game, card)
            )
            for game, card in zip(self._games, cards, strict=True)
        ]
        extras = [keyboard_stepper(self)] if self._mode == "host" else []
        return [*controls, *extras, back_button(self)]

    def _begin(self, game: AnyGame) -> None:
        options = self.shell.options
        if self._mode == "host":
            self.shell.finish_closing()
        try:
            if self._mode == "host":
                runner = host_party(CreateParty(game.name), options)
            else:
                players = 2 if self._mode == "shared" else 1
                runner = play_locally(CreateParty(game.name), replace(options, local=players))
        except LaunchError as error:
            self.shell.toast(str(error))
        else:
            self.shell.go(PartyScreen(self.shell, runner))

    def paint(self, canvas: Canvas) -> None:
        canvas.layer("page", self.title, partial(paint_page, title=self.title))
        canvas.label(self._advice, BODY.cut_top(PADDING)[0], TEXT, canvas.theme.muted)


def _cards(count: int) -> list[Rect]:
    """Tall cards in one row, or rows of wide ones when those would be too narrow to read."""
    if count <= _MOST_IN_ONE_ROW:
        width = min(BODY.width, count * (_CARD_WIDTH + GAP) - GAP)
        return Rect.around(*BODY.centre, width, _CARD_HEIGHT).columns(count, GAP)
    rows = math.ceil(count / _WIDE_CARDS_A_ROW)
    area = Rect.around(*BODY.centre, BODY.width, rows * (_WIDE_CARD_HEIGHT + GAP) - GAP)
    lines = (area.row(row, _WIDE_CARD_HEIGHT, GAP) for row in range(rows))
    return [card for line in lines for card in line.columns(_WIDE_CARDS_A_ROW, GAP)][:count]


def _card(game: AnyGame, card: Rect, canvas: Canvas) -> None:
    inner = card.inset(GAP)
    picture, rest = inner.cut_left(96, GAP) if card.width > card.height else inner.cut_top(184, GAP)
    title, rest = rest.cut_top(40)
    seats, rest = rest.cut_bottom(PADDING)
    draw_emblem(canvas, game, picture)
    widest = max(width_of(other.title, TITLE) for other in playable_games())
    canvas.text(game.title, *title.centre, TITLE, align="centre", zoom=min(1, title.width / widest))
    canvas.paragraph(PRESENTATIONS[game.name].tagline, rest, NOTE, canvas.theme.muted, "centre")
    canvas.label(seat_count(game).upper(), seats, CAPTION, canvas.theme.accent, "centre")
