"""Who is in the lobby to play, on which team, and who gets a seat."""

from msgspec.structs import astuple, replace

from p2p_arena.games.lineup import Entrant, Lineup
from p2p_arena.party.model import Party, Person, Player, Team
from p2p_arena.party.people import free_look, names_of
from p2p_arena.party.playable import PLAYABLE
from p2p_arena.party.text import distinct

_BOT_NAMES = ["Bolt", "Cog", "Diode", "Flux", "Gizmo", "Relay", "Rivet", "Sprocket"]


def players_of(party: Party) -> list[Player]:
    """People in the order they joined, then bots, enough of them for the game to start."""
    players = [
        Player(f"{member.id}/{slot}", name, member.id, slot, 0, colour, emblem)
        for member in party.present
        for slot, name, colour, emblem in map(astuple, member.people)
    ]
    game = PLAYABLE[party.game]
    names = names_of(party.members)
    looks = [
        each for member in party.members if member.presence != "left" for each in member.people
    ]
    for slot in range(0 if game.seatless else max(party.bots, game.min_seats - len(players))):
        bot = Person(slot, distinct(f"Bot {_BOT_NAMES[slot]}", names))
        colour, emblem = free_look(bot, looks)
        looks.append(replace(bot, colour=colour, emblem=emblem))
        players.append(Player(f"bot/{slot}", bot.name, None, slot, 0, colour, emblem))

    teams = {each.key: party.teams[each.key] for each in players if each.key in party.teams}
    for player in players:
        smaller: Team = 1 if 2 * sum(teams.values()) < len(teams) else 0
        teams.setdefault(player.key, smaller)
    return [replace(player, team=teams[player.key]) for player in players]


def in_line(party: Party) -> list[Player]:
    """Every player, in the order that seats go: people by the queue, then bots."""
    turn = {key: position for position, key in enumerate(party.queue)}
    return sorted(
        players_of(party),
        key=lambda player: (player.owner is None, turn.get(player.key, len(turn))),
    )


def next_seats(party: Party) -> tuple[Player, ...]:
    """The next match's players, in the order they joined, so that sides do not swap."""
    seated = {player.key for player in in_line(party)[: PLAYABLE[party.game].max_seats]}
    return tuple(player for player in players_of(party) if player.key in seated)


def next_lineup(party: Party) -> Lineup:
    """What a game with no seats would be played with now."""
    if party.entrants is not None:
        return Lineup(party.entrants, party.picture)
    people = (
        Entrant(player.name, colour=player.colour) for player in players_of(party) if player.owner
    )
    return Lineup(tuple(people), party.picture)
