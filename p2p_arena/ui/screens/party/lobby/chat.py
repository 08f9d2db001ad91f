"""The lobby's chat."""

from p2p_arena.party.lobby.requests import Say
from p2p_arena.party.lobby.types import ChatLine
from p2p_arena.party.text import MAX_CHAT, is_blank
from p2p_arena.ui import sound
from p2p_arena.ui.drawing.canvas import Canvas
from p2p_arena.ui.drawing.names import short_names
from p2p_arena.ui.drawing.typeface import width_of, wrapped
from p2p_arena.ui.geometry import Rect
from p2p_arena.ui.screens.party.client import PartyClient
from p2p_arena.ui.shell import Shell
from p2p_arena.ui.theme import CAPTION, NOTE, ROW_HEIGHT, STEP
from p2p_arena.ui.widgets.control import Control
from p2p_arena.ui.widgets.field import Draft, Field
from p2p_arena.ui.widgets.panel import inside
from p2p_arena.ui.widgets.scroll import Rows

_NAME_WIDTH = 104


class ChatPanel:
    def __init__(self, shell: Shell, client: PartyClient, panel: Rect) -> None:
        self._shell, self._client = shell, client
        self._field, area = inside(panel).cut_bottom(ROW_HEIGHT, STEP)
        self._rows = Rows(area, 22, follow=True)
        self._draft = Draft(shell.clipboard, MAX_CHAT)
        self._chat: tuple[ChatLine, ...] = ()
        self._lines: list[tuple[str, bool, str]] = []
        """As wrapped: the name on a first line, whether it is this player's, and the words."""

    def controls(self) -> list[Control]:
        field = Field(
            "chat", self._field, self._draft, self._send, placeholder="Say something", font=NOTE
        )
        return [field, *self._rows.bar("chat history")]

    def _send(self) -> None:
        if not is_blank(self._draft.text):
            self._client.post(Say(self._draft.text))
            self._rows.scroll(self._rows.hidden)
        self._draft.set("")

    def update(self) -> None:
        chat, me = self._client.party.lobby.chat, self._client.snapshot.me
        if chat == self._chat:
            return
        if chat and (chat[-1].peer != me or chat[-1].person):
            self._shell.speaker.play(sound.NOTICE)
        self._chat, self._lines = chat, []
        speakers = tuple(dict.fromkeys(said.name for said in chat))
        for said in chat:
            name = short_names(speakers, CAPTION, _NAME_WIDTH)[speakers.index(said.name)]
            indent = width_of(name, CAPTION) + STEP
            for index, words in enumerate(wrapped(said.text, NOTE, self._rows.area.width, indent)):
                self._lines.append(
                    ("" if index else name, said.peer == me and not said.person, words)
                )

    def paint(self, canvas: Canvas) -> None:
        theme = canvas.theme
        if not self._lines:
            canvas.paragraph("Nobody has said anything yet.", self._rows.area, NOTE, theme.faint)
        for (name, own, words), row in self._rows.place(self._lines):
            width = canvas.label(name, row, CAPTION, theme.accent if own else theme.ally)
            canvas.text(words, row.x + (width and width + STEP), row.centre[1], NOTE)
