"""What somebody with no seat can do in a match: react to it, or take a bot's seat."""

from functools import partial

from p2p_arena.party.match.decide import bot_seats
from p2p_arena.party.match.requests import React, TakeSeat
from p2p_arena.party.match.types import Reaction
from p2p_arena.party.text import isolated
from p2p_arena.sim.core import Seconds
from p2p_arena.ui.controllers.controller import REACTIONS, Action
from p2p_arena.ui.drawing.canvas import Canvas
from p2p_arena.ui.drawing.typeface import shortened, width_of
from p2p_arena.ui.events import Input
from p2p_arena.ui.geometry import Rect
from p2p_arena.ui.parts.notices import draw_notice
from p2p_arena.ui.screens.party.client import PartyClient
from p2p_arena.ui.screens.party.local_players import LocalPlayers
from p2p_arena.ui.shell import Shell
from p2p_arena.ui.theme import CAPTION, GAP, HEIGHT, ROW_HEIGHT, STEP, WIDTH
from p2p_arena.ui.widgets.button import Button
from p2p_arena.ui.widgets.control import Control
from p2p_arena.ui.wording import REACTION_WORDS

_BAR_Y = HEIGHT - 56
_REACTION_WIDTH, _SEAT_WIDTH = 96, 224
_NAME_WIDTH = 128
_SHOWN_SECONDS, _MOST_SHOWN = 2.5, 4


class Spectating:
    def __init__(self, shell: Shell, client: PartyClient, local: LocalPlayers) -> None:
        self._shell, self._client, self._local = shell, client, local
        self._seen = client.party.play.reactions[-1].number if client.party.play.reactions else 0
        self.shown: list[tuple[Reaction, Seconds]] = []

    def controls(self) -> list[Control]:
        prompt, free = self._shell.controllers.prompt, bool(bot_seats(self._client.party.play))
        width = len(REACTION_WORDS) * (_REACTION_WIDTH + STEP) + _SEAT_WIDTH * free
        rest = Rect.around(WIDTH / 2, _BAR_Y, width, ROW_HEIGHT)
        controls: list[Control] = []
        for kind, key in enumerate(map(prompt, REACTIONS)):
            place, rest = rest.cut_left(_REACTION_WIDTH, STEP)
            react = partial(self._client.post, React(kind))
            controls.append(Button(f"react {kind}", place, f"{key}  {REACTION_WORDS[kind]}", react))
        label = f"Take a bot’s seat ({prompt(Action.TAKE_SEAT)})"
        seat = Button("take seat", rest, label, self._take_seats, style="primary")
        return [*controls, seat] if free else controls

    def intercept(self, event: Input) -> bool:
        asking_for = partial(self._shell.controllers.asking_for, event)
        if asking_for(Action.TAKE_SEAT):
            self._take_seats()
            return True
        for kind, action in enumerate(REACTIONS):
            if asking_for(action):
                self._client.post(React(kind))
                return True
        return False

    def _take_seats(self) -> None:
        """For everybody at this computer, as far as the seats go."""
        if (free := bot_seats(self._client.party.play)) and not self._local.people:
            self._local.join()
        for person in [each for each in self._local.people if each.slot is not None][: len(free)]:
            self._client.post(TakeSeat(person.id))

    def update(self) -> None:
        now = self._shell.now
        fresh = [
            (each, now) for each in self._client.party.play.reactions if each.number > self._seen
        ]
        self._seen = fresh[-1][0].number if fresh else self._seen
        kept = [(each, at) for each, at in self.shown if now - at < _SHOWN_SECONDS]
        self.shown = [*kept, *fresh][-_MOST_SHOWN:]

    def paint(self, canvas: Canvas, area: Rect) -> None:
        """The newest first, and as many as fit."""
        theme, font = canvas.theme, canvas.theme.legible(CAPTION)
        for reaction, _ in reversed(self.shown):
            word = REACTION_WORDS[reaction.kind]
            room = min(_NAME_WIDTH, area.width - width_of(word, font) - 2 * GAP)
            if room < _NAME_WIDTH / 2:
                return
            text = f"{word} {isolated(shortened(reaction.name, font, room))}"
            area = draw_notice(canvas, text, area, theme.players[reaction.kind])
