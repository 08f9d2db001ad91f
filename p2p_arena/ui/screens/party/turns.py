"""What the screens say to people who take turns at one computer's controllers."""

from collections.abc import Sequence

from p2p_arena.party.lobby.types import Player
from p2p_arena.party.starting import coming_seats
from p2p_arena.party.state import Party
from p2p_arena.party.values import Slot
from p2p_arena.ui.controllers.slots import ControllerSlots
from p2p_arena.ui.drawing.canvas import Canvas
from p2p_arena.ui.drawing.typeface import width_of
from p2p_arena.ui.geometry import Rect
from p2p_arena.ui.parts.who import brief
from p2p_arena.ui.screens.party.client import PartyClient
from p2p_arena.ui.theme import GAP, STEP, STRONG

_LINE = 28


class Turns:
    def __init__(self, client: PartyClient, controllers: ControllerSlots) -> None:
        self._client, self._controllers = client, controllers
        self._seats: tuple[Party | None, tuple[Player, ...]] = (None, ())

    @property
    def _taking_turns(self) -> bool:
        me = self._client.me
        return bool(me and len(me.people) > len(me.slots))

    @property
    def swaps(self) -> list[str]:
        """Who takes which of this computer's controllers for the next match, and from whom."""
        party, me = self._client.party, self._client.me
        if not me or not self._taking_turns or party.playing:
            return []
        if self._seats[0] is not party:
            self._seats = party, coming_seats(party)
        holders = {person.slot: person for person in me.people}
        return [
            f"{brief(player.name)} takes {self._name_of(player.slot)} from {brief(holder.label)}"
            for player in self._seats[1]
            if player.owner == me.id and not player.waiting
            if (holder := holders[player.slot]).id != player.key
        ]

    def whose(self, own_seats: Sequence[Player]) -> list[str]:
        """For a match's countdown, by when the controllers have been handed over."""
        lines = (f"Your turn, {brief(p.name)}: take {self._name_of(p.slot)}" for p in own_seats)
        return [*lines] if self._taking_turns else []

    def _name_of(self, slot: Slot) -> str:
        by_slot = self._controllers.by_slot
        return by_slot[slot].name if len(by_slot) > 1 and slot in by_slot else "the controls"


def draw_turns(canvas: Canvas, lines: Sequence[str], area: Rect) -> None:
    """A bright plate in the middle of the area's lower edge."""
    if not lines:
        return
    width = min(area.width, 2 * round(max(width_of(line, STRONG) for line in lines) / 2 + GAP + 1))
    foot = area.cut_bottom(len(lines) * _LINE + 2 * STEP)[0]
    plate = Rect.around(*foot.centre, width, foot.height)
    canvas.rect(plate, canvas.theme.accent, radius=12)
    for index, line in enumerate(lines):
        row = plate.inset(STEP).row(index, _LINE)
        canvas.label(line, row, STRONG, canvas.theme.on_accent, "centre")
