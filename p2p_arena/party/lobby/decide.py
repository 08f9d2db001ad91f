"""What may be chosen and said in the lobby, and whether its players are ready to start."""

from p2p_arena.games.settings import SettingError, settle
from p2p_arena.party.lobby.playable import PLAYABLE
from p2p_arena.party.lobby.requests import Configure, LobbyRequest, Say, SetTeams
from p2p_arena.party.lobby.seating import players_of
from p2p_arena.party.lobby.types import Gathering
from p2p_arena.party.refusals import NotReady, Rule, RuleError, SettlingIn
from p2p_arena.party.text import clean_chat
from p2p_arena.party.values import PeerId

JOIN_TIMER_SECONDS = 10


def decide(party: Gathering, peer: PeerId, request: LobbyRequest) -> LobbyRequest:
    match request:
        case Say(text):
            return Say(clean_chat(text))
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
    waiting = [m.name for m in present if m.people and not m.ready and m.id != host]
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
    if not wanted or not host or (host.people and not host.ready):
        return False
    guests = sum(len(each.people) for each in roster.present if each.ready and each is not host)
    return guests + max(1, len(host.people)) >= wanted
