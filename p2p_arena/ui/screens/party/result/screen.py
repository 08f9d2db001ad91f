"""The result of a match: the winner and the highlight, the standings as they move, the figures."""

from p2p_arena.games.registry import GAMES
from p2p_arena.party.lobby.seating import next_seats
from p2p_arena.party.standings import (
    cup_standings,
    evening_standings,
    place_among,
    relabelled_result,
)
from p2p_arena.peer.api.snapshot import Frame
from p2p_arena.ui.controllers.controller import Action
from p2p_arena.ui.controllers.slots import ControllerSlots
from p2p_arena.ui.drawing.backgrounds import paint_background
from p2p_arena.ui.drawing.canvas import Canvas
from p2p_arena.ui.events import Input
from p2p_arena.ui.games.registry import PRESENTATIONS
from p2p_arena.ui.geometry import Rect, ease_out, lerp
from p2p_arena.ui.parts.catalogue import draw_thumbnail
from p2p_arena.ui.screens.party.client import PartyClient
from p2p_arena.ui.screens.party.result.ballot import Ballot
from p2p_arena.ui.screens.party.result.figures import draw_figures
from p2p_arena.ui.screens.party.result.highlight import HighlightPanel
from p2p_arena.ui.screens.party.result.post_match import PostMatchCallbacks, PostMatchScreen
from p2p_arena.ui.screens.party.standings import draw_entry
from p2p_arena.ui.screens.party.turns import Turns, draw_turns
from p2p_arena.ui.shell import Shell
from p2p_arena.ui.theme import CONTROL_HEIGHT, GAP, MARGIN, PADDING, STEP, TEXT, WIDTH
from p2p_arena.ui.widgets.button import Button
from p2p_arena.ui.widgets.control import Control
from p2p_arena.ui.widgets.panel import draw_panel, heading_of, inside
from p2p_arena.ui.wording import counted, listed

_HIGHLIGHT, _STANDINGS = Rect(MARGIN, 96, WIDTH - 2 * MARGIN, 360).cut_left(640, GAP)
_FIGURES = Rect(MARGIN, 468, WIDTH - 2 * MARGIN, 116)
_FOOT = Rect(MARGIN, 596, WIDTH - 2 * MARGIN, 108)
_BUTTONS, _STATUS = _FOOT.cut_bottom(GAP)[1].cut_bottom(CONTROL_HEIGHT, STEP)
_CLIP = _HIGHLIGHT.inset(STEP).cut_bottom(28)[0].cut_right(136)[0]
_SWAPS = _HIGHLIGHT.inset(STEP).cut_bottom(28, STEP)[1]
_IN_A_COLUMN = 8
_MOVE_AFTER_SECONDS, _MOVE_SECONDS = 1.5, 1.2
_VOID = (
    "The computers’ worlds parted, and none could be shown to be right. Nobody scores. "
    "Replays, on the main menu, has the evidence and the cause."
)


class ResultScreen(PostMatchScreen):
    title = "Result"

    def __init__(
        self,
        shell: Shell,
        client: PartyClient,
        callbacks: PostMatchCallbacks,
        slots: ControllerSlots,
        frame: Frame | None,
        *,
        surprising: bool,
    ) -> None:
        """Whoever came after the match has no frame of it."""
        super().__init__(shell, client, callbacks, surprising=surprising)
        assert client.party.match and client.party.result
        self.match, self._result = client.party.match, client.party.result
        own = self.match.seats_of(client.snapshot.me)
        # Each phone shows its own result, and the screen that they share takes no side.
        self._own_seats = [] if any(self.match.seats[seat].on_phone for seat in own) else own
        self._winners = [n for n, one in enumerate(self._result.finishers) if self._result.won(one)]
        self._ballot, self._turns = Ballot(shell, client, slots, _FOOT), Turns(client, slots)
        self.highlight: HighlightPanel | None = None
        if frame and frame.tape and frame.match.id == self.match.id and self.match.recap.highlight:
            self.highlight = HighlightPanel(
                shell, self.match, frame.tape, self._own_seats, _HIGHLIGHT, client.offer_clip
            )
        lost = bool(self._own_seats and self._winners) and {*self._own_seats}.isdisjoint(
            self._winners
        )
        colours = [shell.theme.player(self.match.seats[seat].colour) for seat in self._winners]
        self.celebrate(colours, lost=lost or not self._result.finishers)

    def controls(self) -> list[Control]:
        cup, clip = self.client.party.cup, self._clip_button()
        if cup and not cup.over:
            menu = Button(
                "menu",
                heading_of(_STANDINGS).inset(0, 4).cut_right(112)[0],
                "Menu (Esc)",
                self.back,
                style="quiet",
            )
            return [*self._ballot.controls(), *clip, menu]
        if cup:
            place = Rect.around(*_BUTTONS.centre, 360, CONTROL_HEIGHT)
            return [Button("podium", place, "To the podium", self.back, style="primary"), *clip]
        first, second, third, last = _BUTTONS.columns(4, GAP)
        path = self.client.runner.replay_of(self._result.match_id)
        watch = Button("watch", second, "Watch replay", lambda: path and self.callbacks.watch(path))
        if not path:
            watch.enabled, watch.hint = False, "The replay could not be written"
        return [
            self.again_button(first, "Next match" if self._next_up else "Rematch"),
            watch,
            Button("lobby", third, "Back to lobby", self.back),
            Button("home", last, "Main menu", self.callbacks.leave),
            *clip,
        ]

    def _clip_button(self) -> list[Control]:
        if not (highlight := self.highlight):
            return []
        if highlight.saved:
            label = "Saving…" if self.shell.chores else "Clip saved"
            return [Button("clip", _CLIP, label, highlight.save, style="done")]
        key = self.shell.controllers.prompt(Action.SAVE_CLIP)
        return [Button("clip", _CLIP, f"Save clip ({key})", highlight.save)]

    def intercept(self, event: Input) -> bool:
        if super().intercept(event):
            return True
        saving = bool(self.shell.controllers.asking_for(event, Action.SAVE_CLIP))
        if saving and self.highlight:
            self.highlight.save()
        return saving or self._ballot.intercept(event)

    def back(self) -> None:
        cup = self.client.party.cup
        (
            self.callbacks.lobby
            if not cup
            else self.callbacks.podium
            if cup.over
            else self.callbacks.cup_menu
        )()

    def update(self) -> None:
        super().update()
        self._result = relabelled_result(self._result, self.client.party.roster)
        if self.highlight:
            self.highlight.update()

    @property
    def _next_up(self) -> list[str]:
        """Who plays next, unless it is the same people again."""
        seats = next_seats(self.client.party)
        same = {p.key for p in seats if p.owner} == {p.key for p in self.match.seats if p.owner}
        return [] if same else [player.name for player in seats]

    @property
    def _swaps(self) -> list[str]:
        swaps = self._turns.swaps
        return ["Swap for the next match", *swaps] if swaps else []

    @property
    def status(self) -> str:
        next_up = f"Next to play: {listed(self._next_up)}" if self._next_up else ""
        return "  ·  ".join(filter(None, (next_up, self.who_is_ready)))

    @property
    def _standings_title(self) -> str:
        if not (self.match.cup and (cup := self.client.party.cup)):
            return "Standings"
        ranked = sum(seat.key in cup.scores for seat in self.match.seats)
        if all(seat.owner or seat.key in cup.scores for seat in self.match.seats):
            return "The cup"
        return f"The cup  ·  {'bots count as opponents' if ranked == 1 else 'bots are not ranked'}"

    @property
    def verdict(self) -> str:
        """It names no colour, as Artillery draws each team in other colours on other screens."""
        result, own = self._result, self._own_seats
        if not result.finishers:
            return "The host ended the match" if self.match.reset else "The match is void"
        if len(result.finishers) == 1:
            unit = PRESENTATIONS[result.game].score_title.lower().removesuffix("s")
            return counted(result.finishers[0].placing.score, unit)
        if not (names := result.winners):
            return "It’s a tie"
        # Among people who take turns, "you" would not say who.
        me = self.client.me
        one_here = len(own) == 1 and not (me and len(me.people) > 1)
        if one_here and len(names) == 1 and own[0] in self._winners:
            return "You win!"
        if self.match.in_teams and own and {*own} <= {*self._winners}:
            return "Your team wins!"
        return f"{listed(names)} {'wins' if len(names) == 1 else 'win'}!"

    def paint(self, canvas: Canvas) -> None:
        theme, cup = canvas.theme, self.client.party.cup
        names = tuple(one.name for one in self._result.finishers)
        canvas.layer("page", (self.title, self.match.id, names), self._paint_still)
        winner = self.match.seats[self._winners[0]] if self._winners else None
        stage = (
            ""
            if not cup
            else "Tie-break"
            if cup.played > cup.length
            else f"Match {cup.played} of {cup.length}"
        )
        colour = theme.player(winner.colour) if winner else theme.text
        self.paint_header(canvas, self.verdict, colour, (GAMES[self.match.game].title, stage))
        if self.highlight:
            self.highlight.paint(canvas)
        draw_turns(canvas, self._swaps, _SWAPS)
        self._paint_standings(canvas)
        if cup and not cup.over:
            self._ballot.paint(canvas, cup)
        elif not cup:
            canvas.label(self.status, _STATUS, TEXT, theme.muted, "centre")
        self.effects.draw(canvas)

    def _paint_still(self, canvas: Canvas) -> None:
        paint_background(canvas)
        draw_panel(canvas, _STANDINGS, self._standings_title)
        draw_panel(canvas, _FIGURES)
        if not self.highlight:
            draw_thumbnail(canvas, GAMES[self.match.game], _HIGHLIGHT)
        if self._result.finishers:
            area = _FIGURES.inset(GAP, 6)
            draw_figures(canvas, self.match, self._result, self._own_seats, area)
        else:
            why = "Nobody scores." if self.match.reset else _VOID
            canvas.paragraph(why, _FIGURES.inset(PADDING), TEXT, canvas.theme.muted, "centre")

    def _paint_standings(self, canvas: Canvas) -> None:
        """Each row counts up, and slides from where it stood before the match."""
        party, me = self.client.party, self.client.me
        entries = (cup_standings if party.cup else evening_standings)(party)[: 2 * _IN_A_COLUMN]
        moved = ease_out((self.age - _MOVE_AFTER_SECONDS) / _MOVE_SECONDS)
        before = sorted(entries, key=lambda entry: entry.gained - entry.points)
        points = [entry.points - round(entry.gained * (1 - moved)) for entry in entries]
        columns = inside(_STANDINGS).columns(1 + (len(entries) > _IN_A_COLUMN), PADDING)
        height = min(CONTROL_HEIGHT, columns[0].height // max(1, min(len(entries), _IN_A_COLUMN)))
        for index, entry in enumerate(entries):
            old, row = (
                columns[n // _IN_A_COLUMN].row(n % _IN_A_COLUMN, height)
                for n in (before.index(entry), index)
            )
            row = row._replace(x=lerp(old.x, row.x, moved), y=lerp(old.y, row.y, moved))
            place = place_among(points[index], points)
            draw_entry(
                canvas,
                entry._replace(points=points[index]),
                row,
                place,
                own=bool(me and any(each.id == entry.key for each in me.at_keys)),
            )
