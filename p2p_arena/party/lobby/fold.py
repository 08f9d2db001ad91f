"""How the lobby changes."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from p2p_arena.party.lobby.requests import Configure, LobbyRequest, Say, SetOpen, SetTeams
from p2p_arena.party.lobby.seating import by_queue, players_of
from p2p_arena.party.lobby.types import ChatLine, Gathering, Lobby, Standing
from p2p_arena.party.values import PeerId, PlayerKey, is_bot

CHAT_LINES_KEPT = 100
STANDINGS_KEPT = 200


def act(party: Gathering, peer: PeerId, request: LobbyRequest) -> Lobby:
    lobby = party.lobby
    match request:
        case Say(text, person):
            chat = (*lobby.chat, ChatLine(peer, party.roster.speaker(peer, person), text, person))
            return replace(lobby, chat=chat[-CHAT_LINES_KEPT:])
        case SetTeams(teams):
            # Teams that nobody chose are dealt anew each time, which would move the others too.
            dealt = {player.key: player.team for player in players_of(party)}
            known = {each.person.id for each in party.roster.everybody()}
            kept = {key: team for key, team in lobby.teams.items() if is_bot(key) or key in known}
            return replace(lobby, teams=dealt | kept | teams)
        case Configure(game, settings, bots):
            others = lobby.other_settings | {lobby.game: lobby.settings}
            others.pop(game, None)
            return replace(lobby, game=game, settings=settings, bots=bots, other_settings=others)
        case SetOpen(is_open):
            return with_plan(lobby, open=is_open)


def with_plan(lobby: Lobby, **changes: Any) -> Lobby:
    return replace(lobby, plan=replace(lobby.plan, **changes))


def after_match(party: Gathering, earned: Mapping[PlayerKey, Standing]) -> Lobby:
    """It adds what each player earned in one match to the standings, and moves the queue on."""
    standings = dict(party.lobby.standings)
    for key, gain in earned.items():
        before = standings.get(key, Standing(gain.name))
        standings[key] = Standing(
            gain.name,
            before.points + gain.points,
            before.wins + gain.wins,
            before.matches + gain.matches,
        )
    while len(standings) > STANDINGS_KEPT:
        del standings[min(standings, key=lambda key: standings[key].points)]
    # The winner stays on, and whoever else played goes to the back.
    yielding = {key for key, gain in earned.items() if not gain.wins}
    queue = sorted((player.key for player in by_queue(party)), key=yielding.__contains__)
    return replace(party.lobby, standings=standings, queue=tuple(queue))
