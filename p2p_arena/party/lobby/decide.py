"""What may be chosen and said in the lobby, and whether its players are ready to start."""

from p2p_arena.games.settings import SettingError, settle
from p2p_arena.party.lobby.playable import PLAYABLE
from p2p_arena.party.lobby.requests import Configure, LobbyRequest, Say, SetTeams
from p2p_arena.party.lobby.seating import players_of
from p2p_arena.party.lobby.types import Gathering
from p2p_arena.party.refusals import NotReady, Rule, RuleError, SettlingIn
from p2p_arena.party.roster.decide import own_person
from p2p_arena.party.text import clean_chat
from p2p_arena.party.values import PeerId

JOIN_TIMER_SECONDS = 10


def decide(party: Gathering, peer: PeerId, request: LobbyRequest) -> LobbyRequest:
    match request:
        case Say(text, person):
            if person and (member := party.roster.member(peer)):
                own_person(member, person)
            return Say(clean_chat(text), person)
        case SetTeams(teams):
            is_host = peer == party.roster.term.host
            if not teams.keys() <= {p.key for p in players_of(party) if is_host or p.owner == peer}:
                raise RuleError(Rule.ONLY_HOST_MOVES_OTHERS)
        case Configure(game, settings):
            if game not in PLAYABLE:
                raise SettingError(f"There is no game {game!r}")
            settle(PLAYABLE[game].settings, settings)
    return request


def unready(party: Gathering, *, force: bool) -> NotReady | SettlingIn | None:
    """Who keeps a match from starting. By starting, the host says that it is ready."""
    present, host = party.roster.present, party.roster.term.host
    waiting = [m.name for m in present if m.at_keys and not m.ready and m.id != host]
    phones = ((person, m.phone_of(person.id)) for m in present for person in m.on_phones)
    waiting += [person.label for person, phone in phones if not (phone.ready or phone.asleep)]
    if not waiting or planned_start_is_due(party):
        return None
    if not force:
        return NotReady(tuple(waiting))
    newcomers = tuple(member.name for member in present if member.newcomer)
    return SettlingIn(newcomers) if newcomers else None


def planned_start_is_due(party: Gathering) -> bool:
    """The host counts as one of the planned players even when it only watches."""
    roster, wanted = party.roster, party.lobby.plan.start_with
    host = roster.member(roster.term.host)
    if not wanted or not host or (host.at_keys and not host.ready):
        return False
    ready = {each.id: sum(map(each.is_ready, each.people)) for each in roster.present}
    return max(1, ready.pop(host.id, 0)) + sum(ready.values()) >= wanted
