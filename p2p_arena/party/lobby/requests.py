"""The requests that change the lobby."""

from typing import Annotated, TypeAlias

from msgspec import Meta

from p2p_arena.games.settings import Chosen
from p2p_arena.party.values import PersonId, PlayerKey, Tagged, Team
from p2p_arena.sim.core import MAX_SEATS


class Say(Tagged, frozen=True, tag=2):
    text: str
    person: PersonId | None = None
    """Somebody on a phone. With none, the computer speaks."""


class SetTeams(Tagged, frozen=True, tag=3):
    teams: dict[PlayerKey, Team]


class Configure(Tagged, frozen=True, tag=4):
    game: str
    settings: Chosen
    bots: Annotated[int, Meta(ge=0, le=MAX_SEATS)]


class SetOpen(Tagged, frozen=True, tag=15):
    """An open lobby publishes its ID, so that anybody on the LAN can join with a click."""

    open: bool


LobbyRequest: TypeAlias = Say | SetTeams | Configure | SetOpen
