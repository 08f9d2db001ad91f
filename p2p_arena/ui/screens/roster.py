"""The lobby's list of players: seats, the queue, teams, ready states, pings, bots and kicking."""

import math
import random
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from p2p_arena.party.entries import SetTeams
from p2p_arena.party.model import MAX_PEERS, Member, Party, Player, PlayerKey, Team
from p2p_arena.party.rules import JOIN_TIMER_SECONDS
from p2p_arena.party.seating import in_line, next_seats, players_of
from p2p_arena.party.text import isolated
from p2p_arena.ui.drawing.canvas import Canvas
from p2p_arena.ui.geometry import Rect
from p2p_arena.ui.parts.notices import link_quality
from p2p_arena.ui.screens.setup import SetupPanel
from p2p_arena.ui.screens.visit import Visit
from p2p_arena.ui.shell import Shell
from p2p_arena.ui.theme import CAPTION, CLEAR, GAP, LABEL, NOTE, ROW_HEIGHT, STEP, TEXT
from p2p_arena.ui.widgets.button import Button
from p2p_arena.ui.widgets.control import Control
from p2p_arena.ui.widgets.icons import draw_icon
from p2p_arena.ui.widgets.panel import heading_of, inside
from p2p_arena.ui.widgets.scroll import Rows
from p2p_arena.ui.widgets.stepper import Stepper

TEAM_NAMES = ("Blue", "Orange")

_ROW_HEIGHT, _ROW_GAP = 44, 4


class _Line(NamedTuple):
    name: str
    member: Member | None
    player: Player | None = None
    seat: int | None = None
    note: str = ""


class _Cells(NamedTuple):
    seat: Rect
    name: Rect
    team: Rect
    ping: Rect
    ready: Rect
    kick: Rect


class RosterPanel:
    def __init__(
        self,
        shell: Shell,
        visit: Visit,
        setup: SetupPanel,
        panel: Rect,
        kick: Callable[[Member], None],
    ) -> None:
        self._kick = kick
        self._shell, self._visit, self._setup, self._panel = shell, visit, setup, panel
        self._foot, area = inside(panel).cut_bottom(ROW_HEIGHT, STEP)
        self._rows = Rows(area, _ROW_HEIGHT, _ROW_GAP)
        self._listed: tuple[Party | None, list[_Line]] = (None, [])

    @property
    def _in_teams(self) -> bool:
        return self._setup.value_of("teams") is True

    def _lines(self) -> list[_Line]:
        if self._listed[0] is not (party := self._visit.party):
            self._listed = party, self._lines_of(party)
        return self._listed[1]

    @staticmethod
    def _lines_of(party: Party) -> list[_Line]:
        seated = next_seats(party)
        queue = [player for player in in_line(party) if player not in seated]

        def line(player: Player, seat: int | None, note: str) -> _Line:
            member = party.member(player.owner) if player.owner else None
            return _Line(player.name, member, player, seat, note)

        return [
            *(line(player, seat, "") for seat, player in enumerate(seated)),
            *(
                line(player, None, f"Queue {place + 1}" if seated else "")
                for place, player in enumerate(queue)
                if player.owner
            ),
            *(_Line(m.name, m, note="Watching") for m in party.present if not m.local),
            *(_Line(m.name, m, note="Away") for m in party.members if m.presence == "away"),
        ]

    def _cells(self, row: Rect, line: _Line) -> _Cells:
        shared = not self._visit.local
        seat, rest = row.inset(STEP, 6).cut_left(GAP, STEP)
        kick, rest = rest.cut_right(32 * (shared and self._visit.snapshot.hosting))
        ready, rest = rest.cut_right(32 * shared, STEP / 2)
        ping, rest = rest.cut_right(56 * shared, STEP / 2)
        team, name = rest.cut_right(72 * (self._in_teams or bool(line.note)), STEP)
        return _Cells(seat, name, team, ping, ready, kick)

    def controls(self) -> list[Control]:
        visit, hosting = self._visit, self._visit.snapshot.hosting
        controls: list[Control] = []
        for line, row in self._rows.place(self._lines()):
            cells, player, member = self._cells(row, line), line.player, line.member
            if self._in_teams and player and not line.note and (hosting or visit.owns(player)):
                swap = partial(visit.post, SetTeams({player.key: 0 if player.team else 1}))
                label, ink = TEAM_NAMES[player.team], self._shell.theme.teams[player.team]
                controls.append(Button(f"team {player.key}", cells.team, label, swap, ink=ink))
            if (
                hosting
                and member
                and member.id != visit.snapshot.me
                and not (player and player.slot)
            ):
                kick, hint = partial(self._kick, member), f"Kick {isolated(member.name)}"
                name = f"kick {member.id}"
                controls.append(
                    Button(name, cells.kick, "", kick, style="quiet", icon="cross", hint=hint)
                )
        return [*controls, *self._rows.bar("players"), *self._foot_controls()]

    def _foot_controls(self) -> list[Control]:
        game, hosting = self._setup.game, self._visit.snapshot.hosting
        if game.seatless:
            return []
        people = sum(member.local for member in self._visit.party.present)
        fewest, most = max(0, game.min_seats - people), max(0, game.max_seats - people)
        bots = Stepper(
            "bots",
            self._foot.cut_left(56)[1].cut_left(128)[0],
            min(max(self._setup.current.bots, fewest), most),
            range(fewest, most + 1),
            lambda count: self._setup.change(bots=count),
            enabled=hosting and fewest < most,
        )
        shuffle = Button("shuffle", self._foot.cut_right(144)[0], "Shuffle teams", self._shuffle)
        return [bots, shuffle] if hosting and self._in_teams else [bots]

    def _shuffle(self) -> None:
        party = self._visit.party
        seated, players = next_seats(party), players_of(party)
        random.shuffle(players)
        players.sort(key=lambda player: player not in seated)
        teams: dict[PlayerKey, Team] = {p.key: 1 if n % 2 else 0 for n, p in enumerate(players)}
        self._visit.post(SetTeams(teams))

    def paint(self, canvas: Canvas) -> None:
        theme, visit, lines = canvas.theme, self._visit, self._lines()
        if not visit.local:
            count = f"{len(visit.party.present)} of {MAX_PEERS} computers"
            canvas.label(count, heading_of(self._panel), NOTE, theme.faint, "right")
        if not self._setup.game.seatless:
            canvas.label("Bots", self._foot, TEXT)
        for index in range(len(lines), min(self._setup.game.max_seats, self._rows.room)):
            row = self._rows.area.row(index, _ROW_HEIGHT, _ROW_GAP)
            canvas.rect(row, CLEAR, radius=STEP, border=theme.line.fade(0.5))
            canvas.label("Free seat", row.inset(2 * GAP, 0), NOTE, theme.faint)
        for line, row in self._rows.place(lines):
            own = bool(line.member and line.member.id == visit.snapshot.me)
            canvas.rect(
                row, theme.control.fade(0.75) if own else theme.field.fade(0.5), radius=STEP
            )
            cells = self._cells(row, line)
            self._paint_player(canvas, line, cells, own)
            if line.member and line.member.presence == "here" and not visit.local:
                self._paint_member(canvas, line.member, cells)

    def _paint_player(self, canvas: Canvas, line: _Line, cells: _Cells, own: bool) -> None:
        theme, player = canvas.theme, line.player
        if line.seat is None:
            canvas.ring(*cells.seat.centre, 6, 2, theme.faint)
        elif self._in_teams and player:
            canvas.disc(*cells.seat.centre, 7, theme.teams[player.team])
            if not (own or self._visit.snapshot.hosting):
                team = TEAM_NAMES[player.team]
                canvas.label(team, cells.team, CAPTION, theme.teams[player.team], "centre")
        else:
            canvas.disc(*cells.seat.centre, 7, theme.players[line.seat])
        canvas.label(line.name, cells.name, LABEL, theme.text if line.member else theme.muted)
        canvas.label(line.note, cells.team, NOTE, theme.muted, "centre")

    def _paint_member(self, canvas: Canvas, member: Member, cells: _Cells) -> None:
        theme, snapshot, (x, y) = canvas.theme, self._visit.snapshot, cells.ready.centre
        if member.id == self._visit.party.term.host:
            canvas.label("Host", cells.ping, CAPTION, theme.accent, "right")
        elif (ping := snapshot.pings.get(member.id)) is not None:
            bars, colour = link_quality(theme, ping)
            shown = f"{ping} ms" if ping < 1000 else f"{ping // 1000} s"
            canvas.label(shown, cells.ping, NOTE, theme.muted if bars == 3 else colour, "right")
        left = snapshot.join_timers.get(member.id, 0) - self._shell.now
        if member.ready:
            canvas.disc(x, y, 12, theme.good)
            draw_icon(canvas, "check", x, y, theme.ground)
        elif member.newcomer and left > 0:
            sweep = math.tau * left / JOIN_TIMER_SECONDS
            canvas.ring(x, y, 14, 2, theme.accent, start=-math.pi / 2 - sweep, sweep=sweep)
            canvas.text(str(math.ceil(left)), x, y, CAPTION, theme.accent, align="centre")
        elif member.local and not self._setup.game.seatless:
            canvas.ring(x, y, 12, 2, theme.faint)
