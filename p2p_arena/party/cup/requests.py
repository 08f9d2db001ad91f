"""The requests that change a cup."""

from typing import TypeAlias

from p2p_arena.party.values import PersonId, Tagged


class CastVote(Tagged, frozen=True, tag=31):
    """A person's vote for the cup's next game. With no game, they only press on."""

    person: PersonId
    game: str = ""


class EndCup(Tagged, frozen=True, tag=32):
    """Give the cup up between two matches, with no champion."""


CupRequest: TypeAlias = CastVote | EndCup
