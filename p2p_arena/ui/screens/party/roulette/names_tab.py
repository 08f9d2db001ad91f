"""The first tab: the field for names, and the list, which shows the order during a raffle."""

from dataclasses import dataclass
from functools import partial

from msgspec.structs import replace

from p2p_arena.games.lineup import MAX_ENTRANTS, MAX_HEALTH, Entrant
from p2p_arena.games.roulette.view import RouletteView
from p2p_arena.party.match.types import Match
from p2p_arena.party.text import TextError, clean_entrant
from p2p_arena.raffle.cells import SEPARATORS
from p2p_arena.ui.drawing.canvas import Canvas
from p2p_arena.ui.games.roulette.marks import entry_colour
from p2p_arena.ui.games.roulette.ranking import (
    ROW,
    draw_rank,
    draw_swatch,
    progress,
    ranked,
    winners_wanted,
)
from p2p_arena.ui.geometry import Rect
from p2p_arena.ui.screens.party.roulette.editor import Editor
from p2p_arena.ui.screens.party.roulette.file_import import FileImport
from p2p_arena.ui.shell import Shell
from p2p_arena.ui.theme import (
    CAPTION,
    CONTROL_HEIGHT,
    LABEL,
    NOTE,
    PADDING,
    ROW_HEIGHT,
    STEP,
    TEXT,
    Theme,
)
from p2p_arena.ui.widgets.button import Button
from p2p_arena.ui.widgets.control import Control, Look
from p2p_arena.ui.widgets.field import Draft, Field
from p2p_arena.ui.widgets.icons import draw_heart, draw_icon
from p2p_arena.ui.widgets.scroll import Rows
from p2p_arena.ui.widgets.stepper import Stepper
from p2p_arena.ui.wording import counted

_LONGEST_DRAFT = 2000
_TICKETS_WIDTH, _HEALTH_WIDTH, _REMOVE_WIDTH = 80, 80, 32


@dataclass
class _Health(Stepper[int]):
    """One name's. Its arrows show only when it is in use, to keep the list calm."""

    own: bool = False

    def draw(self, canvas: Canvas, look: Look) -> None:
        theme, (x, y) = canvas.theme, self.rect.centre
        if look.hover or look.focused or self.own:
            fill = theme.accent.fade(0.25) if self.own else theme.control
            canvas.rect(self.rect, fill, radius=STEP)
        if look.hover or look.focused:
            draw_icon(canvas, "left", self.rect.x + 10, y, theme.muted)
            draw_icon(canvas, "right", self.rect.right - 10, y, theme.muted)
        draw_heart(canvas, x - 10, y, theme.bad)
        canvas.text(str(self.value), x + 8, y, CAPTION, align="centre")
        self.draw_focus(canvas, look, STEP)


class _Tickets(Stepper[int]):
    """How many entries somebody has who has several."""

    def draw(self, canvas: Canvas, look: Look) -> None:
        theme, (x, y) = canvas.theme, self.rect.centre
        if look.hover or look.focused:
            canvas.rect(self.rect, theme.control, radius=STEP)
            draw_icon(canvas, "left", self.rect.x + 10, y, theme.muted)
            draw_icon(canvas, "right", self.rect.right - 10, y, theme.muted)
        canvas.text(f"×{self.value}", x, y, CAPTION, theme.fire, align="centre")
        self.draw_focus(canvas, look, STEP)


class NamesTab:
    def __init__(
        self, shell: Shell, editor: Editor, file_import: FileImport, area: Rect, party: bool
    ) -> None:
        self._shell, self._editor, self._import, self._in_party = shell, editor, file_import, party
        self.draft = Draft(shell.clipboard, _LONGEST_DRAFT)
        self._entry, rest = area.cut_top(CONTROL_HEIGHT, STEP)
        self._tools, rest = rest.cut_bottom(ROW_HEIGHT, STEP)
        self._summary, rest = rest.cut_top(PADDING, STEP / 2)
        self._rows = Rows(rest, ROW)
        self._heading, rest = area.cut_top(PADDING, STEP)
        self._order = Rows(rest.cut_bottom(CONTROL_HEIGHT + ROW_HEIGHT + STEP)[1], ROW)
        self._count = 0

    def controls(self) -> list[Control]:
        editor = self._editor
        lineup, free = editor.lineup, not editor.lock
        if len(lineup.tickets) > self._count > 0:
            self._rows.first = len(lineup.tickets)
        self._count = len(lineup.tickets)
        add, field = self._entry.cut_right(72, STEP)
        hint = editor.lock or "Type or paste names"
        controls: list[Control] = [
            Field("name", field, self.draft, self._submit, placeholder=hint, enabled=free),
            Button("add", add, "Add", self._submit, enabled=free and bool(self.draft.text.strip())),
        ]
        for index, row in self._rows.place(list(lineup.tickets)):
            remove, rest = row.inset(0, 2).cut_right(_REMOVE_WIDTH)
            health = lineup.entrants[index].health or editor.settings.health
            if (tickets := lineup.tickets[index]) > 1:
                controls.append(
                    _Tickets(
                        f"tickets {index}",
                        rest.cut_right(_HEALTH_WIDTH)[1].cut_right(_TICKETS_WIDTH)[0],
                        tickets,
                        range(1, MAX_ENTRANTS + 1),
                        partial(self._set_tickets, index),
                        enabled=free,
                    )
                )
            controls.append(
                _Health(
                    f"health {index}",
                    rest.cut_right(_HEALTH_WIDTH)[0],
                    health,
                    range(1, MAX_HEALTH + 1),
                    partial(self._set_health, index),
                    own=health != editor.settings.health,
                    enabled=free,
                )
            )
            if free:
                drop = partial(self._remove, index)
                controls.append(
                    Button(f"remove {index}", remove, "", drop, style="quiet", icon="cross")
                )
        return [*controls, *self._rows.bar("names"), *(self._tool_buttons() if free else [])]

    def _tool_buttons(self) -> list[Control]:
        editor, file_import = self._editor, self._import
        tools = [
            ("Load file", file_import.choose_names, True),
            ("Paste", self.paste, True),
            ("Clear", file_import.clear, bool(editor.lineup.entrants)),
        ]
        if self._in_party and editor.follows_roster:
            last = editor.last_list
            tools.append(("Last list", partial(editor.set_entrants, last), bool(last)))
        elif self._in_party:
            tools.append(("Roster", editor.follow_roster, True))
        places = self._tools.columns(len(tools), STEP)
        return [
            Button(label, place, label, action, enabled=enabled)
            for (label, action, enabled), place in zip(tools, places, strict=True)
        ]

    def order_controls(self) -> list[Control]:
        return self._order.bar("order")

    def rewind_order(self) -> None:
        self._order.first = 0

    def paste(self) -> None:
        if (text := self._shell.clipboard.get_clipboard_text()).strip():
            self._take(text)
        else:
            self._shell.toast("There is no text on the clipboard")

    def _submit(self) -> None:
        if self.draft.text.strip() and self._take(self.draft.text):
            self.draft.set("")

    def _take(self, text: str) -> bool:
        if is_a_list(text):
            return self._import.take_text(text)
        try:
            return self._import.add((Entrant(clean_entrant(text)),))
        except TextError as error:
            self._shell.toast(str(error).capitalize())
            return False

    def _set_health(self, first: int, health: int) -> None:
        lineup, own = (
            self._editor.lineup,
            None if health == self._editor.settings.health else health,
        )
        entries = zip(lineup.entrants, lineup.people, strict=True)
        changed = (replace(one, health=own) if person == first else one for one, person in entries)
        self._editor.set_entrants(tuple(changed))

    def _set_tickets(self, first: int, tickets: int) -> None:
        lineup = self._editor.lineup
        later = zip(lineup.entrants[first:], lineup.people[first:], strict=True)
        others = (entrant for entrant, person in later if person != first)
        own = (lineup.entrants[first],) * tickets
        self._import.replace((*lineup.entrants[:first], *own, *others))

    def _remove(self, first: int) -> None:
        self._editor.set_entrants(self._editor.lineup.without(first))

    def paint(self, canvas: Canvas, stage: Theme) -> None:
        theme, lineup = canvas.theme, self._editor.lineup
        entrants, people = lineup.entrants, len(lineup.tickets)
        canvas.label(counted(people, "name").upper(), self._summary, CAPTION, theme.muted)
        if people < len(entrants):
            note = f"{len(entrants):,} entries: some names have several"
            canvas.label(note, self._summary, NOTE, theme.fire, "right")
        if not entrants:
            middle = Rect.around(*self._rows.area.centre, 280, 96)
            title, advice = middle.cut_top(PADDING, STEP)
            canvas.label("Who is in the raffle?", title, LABEL, align="centre")
            how = "Type a name and press Enter, paste a list, or drop a file or a workbook here."
            canvas.paragraph(how, advice, NOTE, theme.muted, "centre")
        for first, row in self._rows.place(list(lineup.tickets)):
            canvas.rect(row.cut_top(1)[0], theme.control)
            room = draw_swatch(canvas, row, entry_colour(stage, lineup, first))
            taken = _HEALTH_WIDTH + _REMOVE_WIDTH + _TICKETS_WIDTH * (lineup.tickets[first] > 1)
            canvas.label(lineup.names[first], room.cut_right(taken, STEP / 2)[1], TEXT)

    def paint_order(self, canvas: Canvas, view: RouletteView, match: Match, stage: Theme) -> None:
        assert match.lineup
        wanted = winners_wanted(match)
        canvas.label(progress(view, wanted).upper(), self._heading, CAPTION, canvas.theme.muted)
        for rank, row in self._order.place(ranked(view, wanted)):
            colour = entry_colour(stage, match.lineup, rank.entry)
            draw_rank(canvas, row, view, rank, match.lineup, colour)


def is_a_list(text: str) -> bool:
    return len(text.strip().splitlines()) > 1 or any(mark in text for mark in SEPARATORS)
