"""Who is in the lobby to play, on which team, and who gets a seat."""

from p2p_arena.games.lineup import Entrant, Lineup
from p2p_arena.games.registry import GAMES
from p2p_arena.party.model import Party, PeerId, Player, PlayerKey, Team
from p2p_arena.party.text import distinct, with_suffix

_BOT_NAMES = ["Bolt", "Cog", "Diode", "Flux", "Gizmo", "Relay", "Rivet", "Sprocket"]


def players_of(party: Party) -> list[Player]:
    """People in the order they joined, then bots, enough of them for the game to start."""
    taken = {member.name for member in party.members}
    found: list[tuple[PlayerKey, str, PeerId | None, int]] = []
    for member in party.present:
        for slot in range(member.local):
            name = (
                distinct(with_suffix(member.name, f"P{slot + 1}"), taken) if slot else member.name
            )
            taken.add(name)
            found.append((f"{member.id}/{slot}", name, member.id, slot))
    game = GAMES[party.game]
    for slot in range(0 if game.seatless else max(party.bots, game.min_seats - len(found))):
        found.append((f"bot/{slot}", distinct(f"Bot {_BOT_NAMES[slot]}", taken), None, slot))

    teams = {key: party.teams[key] for key, *_ in found if key in party.teams}
    for key, *_ in found:
        smaller: Team = 1 if 2 * sum(teams.values()) < len(teams) else 0
        teams.setdefault(key, smaller)
    return [Player(key, name, owner, slot, teams[key]) for key, name, owner, slot in found]


def in_line(party: Party) -> list[Player]:
    """Every player, in the order that seats go: people by the queue, then bots."""
    turn = {key: position for position, key in enumerate(party.queue)}
    return sorted(
        players_of(party),
        key=lambda player: (player.owner is None, turn.get(player.key, len(turn))),
    )


def next_seats(party: Party) -> tuple[Player, ...]:
    """The next match's players, in the order they joined, so that sides do not swap."""
    seated = {player.key for player in in_line(party)[: GAMES[party.game].max_seats]}
    return tuple(player for player in players_of(party) if player.key in seated)


def next_lineup(party: Party) -> Lineup:
    """What a game with no seats would be played with now."""
    if party.entrants is not None:
        return Lineup(party.entrants, party.picture)
    people = (Entrant(player.name) for player in players_of(party) if player.owner)
    return Lineup(tuple(people), party.picture)
