"""A raffle while it gets its seed: each laptop's hash and bytes, or one's and the room's word."""

import math

from p2p_arena.party.raffle.requests import CallWord
from p2p_arena.party.raffle.seed import settled_digest_of
from p2p_arena.party.raffle.types import Seeding
from p2p_arena.party.starting import seeded_match
from p2p_arena.party.text import MAX_WORD, isolated
from p2p_arena.ui.drawing.canvas import Canvas
from p2p_arena.ui.games.roulette.layout import AREA
from p2p_arena.ui.geometry import Rect
from p2p_arena.ui.screens.party.client import PartyClient
from p2p_arena.ui.shell import Shell
from p2p_arena.ui.theme import (
    CAPTION,
    CONTROL_HEIGHT,
    GAP,
    LABEL,
    MARGIN,
    NOTE,
    PADDING,
    STEP,
    TEXT,
    TITLE,
)
from p2p_arena.ui.widgets.button import Button
from p2p_arena.ui.widgets.control import Control
from p2p_arena.ui.widgets.field import Draft, Field
from p2p_arena.ui.widgets.icons import draw_icon, draw_spinner

WORD_SECONDS = 4
"""With no sign that a word is wanted, the raffle goes on without one."""

_TITLE, _CONTRIBUTIONS = AREA.inset(MARGIN, PADDING).cut_top(CONTROL_HEIGHT, STEP)


class SeedingPage:
    def __init__(self, shell: Shell, client: PartyClient, seeding: Seeding, page: Rect) -> None:
        self.seeding = seeding
        self.draft = Draft(shell.clipboard, MAX_WORD)
        self._shell, self._client = shell, client
        self._goes_at = shell.now + WORD_SECONDS
        self._called = False
        self._digest = ""
        self._heading, rest = page.cut_top(PADDING, STEP)
        self._why, rest = rest.cut_top(120, STEP)
        self._field, rest = rest.cut_top(CONTROL_HEIGHT, STEP)
        self._wait = rest.cut_top(CONTROL_HEIGHT)[0]

    @property
    def asks_for_a_word(self) -> bool:
        return self.seeding.stage == "word" and bool(
            self.seeding.contribution_of(self._client.snapshot.me)
        )

    @property
    def held(self) -> bool:
        return self._goes_at == math.inf

    def update(self, seeding: Seeding) -> None:
        self.seeding = seeding
        if seeding.stage == "word" and not self._digest:
            self._digest = settled_digest_of(seeded_match(self._client.party, seeding))
        if self.draft.text:
            self._hold()
        if self.asks_for_a_word and self._shell.now >= self._goes_at:
            self._call()

    def _hold(self) -> None:
        self._goes_at = math.inf

    def _call(self) -> None:
        if not self._called:
            self._called = True
            self._client.post(CallWord(self.seeding.id, self.draft.text))

    def controls(self, main: Rect) -> list[Control]:
        if not self.asks_for_a_word:
            return [Button("go", main, "Starting", self._hold, style="primary", enabled=False)]
        left = self._goes_at - self._shell.now
        label = "Go" if self.held else f"Go ({max(1, math.ceil(left))})"
        wait = [] if self.held else [Button("wait", self._wait, "Wait for a word", self._hold)]
        field = Field("word", self._field, self.draft, self._call, placeholder="Type the word")
        return [field, *wait, Button("go", main, label, self._call, style="primary")]

    def paint_page(self, canvas: Canvas) -> None:
        canvas.label("A WORD FROM THE ROOM", self._heading, CAPTION, canvas.theme.muted)
        why = (
            "Anybody may call out a word. It goes into the seed, so not even this laptop can have "
            "known the winner beforehand."
        )
        canvas.paragraph(why, self._why, TEXT)

    def paint_stage(self, canvas: Canvas) -> None:
        theme, contributions = canvas.theme, self.seeding.contributions
        if self.seeding.stage == "word":
            canvas.label("The list is locked", _TITLE.shifted(0, MARGIN), TITLE, align="centre")
            digits, words = self._digest, _CONTRIBUTIONS.row(1, MARGIN)
            canvas.label("This seal will be on the receipt:", words, TEXT, theme.muted, "centre")
            for line in range(4):
                groups = (digits[at : at + 4] for at in range(16 * line, 16 * line + 16, 4))
                place = _CONTRIBUTIONS.row(line + 2, 44)
                canvas.label("  ".join(groups), place, TITLE, theme.accent, "centre")
            return
        canvas.label("Making the seed", _TITLE, TITLE, align="centre")
        halves = (
            _CONTRIBUTIONS.columns(2, MARGIN)
            if len(contributions) > 8
            else [_CONTRIBUTIONS.inset(128, 0)]
        )
        for index, contribution in enumerate(contributions):
            mark, row = halves[index // 8].row(index % 8, 36).cut_left(PADDING, STEP)
            digest, name = row.cut_right(72, GAP)
            if contribution.secret:
                draw_icon(canvas, "check", *mark.centre, theme.good)
            else:
                draw_spinner(canvas, *mark.centre, self._shell.now)
            canvas.label(isolated(contribution.name), name, LABEL)
            canvas.label(contribution.hash.hex()[:8], digest, NOTE, theme.muted)
