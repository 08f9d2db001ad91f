"""What follows "Continue without them": the peers that are left move together to a new ID.

Whoever hears of it passes it on, over links and at doors, for a moment. Each then derives the new
ID from the old key, so that no ID is ever sent, and follows the peer at which it was chosen. That
peer gives up on whoever has not come, and becomes the host.
"""

import math
from random import Random

from p2p_arena.lockstep.messages import Continuing
from p2p_arena.lockstep.window import allowing_for
from p2p_arena.party.entries import Acted
from p2p_arena.party.roster.majority import missing_voters
from p2p_arena.party.roster.requests import Quit
from p2p_arena.party.text import isolated
from p2p_arena.peer.api.events import Notice
from p2p_arena.peer.context import Context
from p2p_arena.peer.credentials.lobby_id import new_lobby_id
from p2p_arena.peer.guest import Guest
from p2p_arena.peer.host.role import Host
from p2p_arena.sim.core import Seconds

GATHERING: Seconds = 0.75
"""Twice this is how long the founder waits for the others, under the new ID."""


def id_for(context: Context, continuing: Continuing) -> str:
    return new_lobby_id(Random(context.key.sign(b"continue", continuing.seed)))


class Founding:
    """What a peer does once it has taken the new ID."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._has_company = False
        self._gives_up_at = math.inf

    def choose(self, now: Seconds, *, has_company: bool) -> None:
        """This peer's player has chosen it. With nobody to take along, it waits for nobody."""
        context = self._context
        if context.succession.continuing:
            return
        self._has_company = has_company
        continuing = Continuing(context.me, context.random.randbytes(16))
        if has_company:
            context.hear_continuing(continuing, context.me, now)
        else:
            context.succession.join_in(continuing, now)

    def begin(self, continuing: Continuing, now: Seconds) -> None:
        context, roster = self._context, self._context.party.roster
        gathering = 2 * allowing_for(context.round_trip, GATHERING)
        founder = roster.member(continuing.founder)
        context.succession.follow(
            continuing.founder, founder.door if founder else (), now + 2 * gathering
        )
        if continuing.founder == context.me:
            self._gives_up_at = now + gathering * self._has_company
        else:
            who = isolated(roster.name_of(continuing.founder))
            what = "has chosen to continue without the others. The party's new ID is"
            context.emit(Notice(f"{who} {what} {context.lobby_id}."))

    def check_timers(self, handler: Host | Guest | None, now: Seconds) -> None:
        if not isinstance(handler, Host):
            self._gives_up_at = math.inf
        elif now >= self._gives_up_at:
            self._leave_the_rest_behind(handler, now)

    def _leave_the_rest_behind(self, host: Host, now: Seconds) -> None:
        context = self._context
        together = {context.me, *host.guests.answering(now)}
        context.detector.give_up_on(missing_voters(context.party.roster, together, set()))
        host.check_timers(now)
        if host.sealing:
            self._gives_up_at = math.inf
            for member in context.party.roster.members:
                if member.id not in together and member.presence != "left":
                    host.log(Acted(member.id, member.serial, Quit()), now)
