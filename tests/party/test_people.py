import pytest
from hypothesis import given
from hypothesis import strategies as st

from p2p_arena.party.entries import Configure, SetPeople, SetTeams
from p2p_arena.party.model import Person
from p2p_arena.party.rules import RuleError
from p2p_arena.party.seating import players_of
from tools.harness.lobby import Lobby, peer_id

LOOKS = st.tuples(st.integers(0, 15), st.integers(0, 15))


def looks(lobby):
    return {player.name: (player.colour, player.emblem) for player in players_of(lobby.party)}


def teams(lobby):
    return {player.name: player.team for player in players_of(lobby.party)}


def test_wish_is_granted_where_it_is_free_and_never_takes_from_another():
    lobby = Lobby("Ann", "Bob", game="tanks", bots=1)
    lobby.ask("Ann", SetPeople((Person(0, "", 5, 9),)))
    lobby.ask("Bob", SetPeople((Person(0, "", 5, 3), Person(2, "Ann", 7, 9))))
    assert looks(lobby) == {"Ann": (5, 9), "Bob": (0, 3), "Ann 2": (7, 0), "Bot Bolt": (1, 1)}


def test_first_player_cannot_take_the_colour_of_another_at_the_same_computer():
    lobby = Lobby("Ann", game="tanks")
    second = Person(1, "Bob", 4, 4)
    lobby.ask("Ann", SetPeople((Person(0), second)))
    lobby.ask("Ann", SetPeople((Person(0, "Ann", 4, 0), second)))
    assert looks(lobby) == {"Ann": (0, 0), "Bob": (4, 4)}


@given(st.lists(st.lists(LOOKS, min_size=1, max_size=4), min_size=1, max_size=16))
def test_colours_and_emblems_are_unique_up_to_sixteen_players_and_their_pairs_always(wishes):
    names = [f"{n} player" for n in range(len(wishes))]
    lobby = Lobby(*names, game="tanks")
    for name in names:
        lobby.ask(name, SetPeople(()))
    for name, own in zip(names, wishes, strict=True):
        lobby.ask(name, SetPeople(tuple(Person(n, "", *look) for n, look in enumerate(own))))
    found = [*looks(lobby).values()]
    assert len(set(found)) == len(found) == max(2, sum(map(len, wishes)))
    for column in zip(*found, strict=True):
        assert len(set(column)) == min(16, len(found))


def test_player_keeps_their_key_when_another_at_the_computer_leaves():
    lobby = Lobby("Ann", game="tanks")
    lobby.ask("Ann", SetPeople((Person(0), Person(1, "Bob"), Person(2, "Cy"))))
    first, _, third = lobby.party.members[0].people
    before = players_of(lobby.party)[2].key
    lobby.ask("Ann", SetPeople((first, third)))
    assert [(p.name, p.key) for p in players_of(lobby.party)][1] == ("Cy", before)


@pytest.mark.parametrize(
    ("people", "cause"),
    [((Person(1, "x" * 25),), "at most 24"), ((Person(1), Person(1)), "same number")],
)
def test_bad_people_are_refused_by_name(people, cause):
    with pytest.raises(RuleError, match=cause):
        Lobby("Ann").ask("Ann", SetPeople(people))


def test_moving_one_player_moves_nobody_else():
    lobby = Lobby("Ann", "Bob", "Cy", "Di", "Eve", game="tanks", settings={"teams": True})
    before = teams(lobby)
    lobby.ask("Ann", SetTeams({f"{peer_id('Ann')}/0": 1}))
    assert teams(lobby) == before | {"Ann": 1}


def test_party_keeps_each_games_settings_through_a_change_of_game_and_of_host():
    lobby = Lobby("Ann", "Bob", settings={"points": 3})
    lobby.ask("Ann", Configure("tanks", {"lives": 7}, 0))
    lobby.take_over("Bob")
    kept = [lobby.party.settings_of(game) for game in ("pong", "tanks", "artillery")]
    assert kept == [{"points": 3}, {"lives": 7}, {}]
