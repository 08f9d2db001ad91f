import pytest

from p2p_arena.party.lobby.decide import planned_start_is_due
from p2p_arena.party.lobby.requests import Configure, Say, SetTeams
from p2p_arena.party.lobby.seating import players_of
from p2p_arena.party.lobby.types import Plan
from p2p_arena.party.match.requests import SetPaused, Start
from p2p_arena.party.refusals import NotReady, Rule, SettlingIn
from p2p_arena.party.roster.requests import Kick, Quit, SetReady, Settled
from p2p_arena.ui.refusals import in_words
from tools.harness.lobby import LobbyRig, peer_id


@pytest.mark.parametrize("action", [Start(True), Kick(peer_id("Ann")), Configure("pong", {}, 1)])
def test_guest_cannot_do_what_is_the_hosts(action):
    assert LobbyRig("Ann", "Bob").refusal("Bob", action) == Rule.HOST_ONLY


def test_start_waits_for_every_player_but_no_spectator():
    lobby = LobbyRig("Ann", "Bob")
    lobby.admit("Eve", local=0)
    lobby.ask("Ann", SetReady(True))
    assert lobby.refusal("Ann", Start()) == NotReady(("Bob",))
    lobby.ask("Bob", SetReady(True))
    lobby.ask("Ann", Start())
    assert lobby.party.match.names == ["Ann", "Bob"]
    assert not any(member.ready for member in lobby.party.roster.members)


def test_start_cannot_be_forced_until_every_join_timer_has_run_out():
    lobby = LobbyRig("Ann")
    lobby.admit("Bob", newcomer=True)
    assert lobby.refusal("Ann", Start(force=True)) == SettlingIn(("Bob",))
    lobby.log.append(Settled(peer_id("Bob")))
    lobby.ask("Ann", Start(force=True))
    assert lobby.party.live_match


def test_planned_start_needs_that_many_ready_with_the_host_among_them():
    lobby = LobbyRig("Ann", "Bob", "Cy", plan=Plan(start_with=2, seed=9))
    lobby.ask("Bob", SetReady(True))
    lobby.ask("Cy", SetReady(True))
    assert not planned_start_is_due(lobby.party)
    lobby.ask("Ann", SetReady(True))
    assert planned_start_is_due(lobby.party)
    assert lobby.start().seed == 9
    lobby.end_pong(1, 0)
    assert lobby.start().seed != 9


def test_change_of_settings_clears_ready_and_a_bot_does_not():
    lobby = LobbyRig("Ann", "Bob")
    lobby.ask("Bob", SetReady(True))
    lobby.ask("Ann", Configure("pong", {}, 1))
    assert lobby.party.roster.members[1].ready
    lobby.ask("Ann", Configure("pong", {"points": 3}, 1))
    assert not lobby.party.roster.members[1].ready


@pytest.mark.parametrize(
    ("action", "message"),
    [
        (Configure("chess", {}, 0), "no game 'chess'"),
        (Configure("pong", {"points": 100}, 0), "from 1 to 99"),
        (Say("x" * 201), "at most 200"),
        (Say(" \x07 "), "empty"),
        (Kick(peer_id("Ann")), "cannot be kicked"),
        (SetPaused(True), "No match"),
    ],
)
def test_bad_request_is_refused_with_its_cause(action, message):
    assert message in in_words(LobbyRig("Ann").refusal("Ann", action))


def test_player_moves_only_themselves_and_the_host_moves_anybody():
    lobby = LobbyRig("Ann", "Bob")
    ann, bob = (player.key for player in players_of(lobby.party))
    assert [player.team for player in players_of(lobby.party)] == [0, 1]
    assert lobby.refusal("Bob", SetTeams({ann: 1})) is Rule.ONLY_HOST_MOVES_OTHERS
    lobby.ask("Bob", SetTeams({bob: 0}))
    lobby.ask("Ann", SetTeams({ann: 1}))
    assert [player.team for player in players_of(lobby.party)] == [1, 0]


def test_any_player_pauses_and_resumes_and_a_spectator_does_neither():
    lobby = LobbyRig("Ann", "Bob", "Cy")
    lobby.start()
    lobby.ask("Bob", SetPaused(True))
    assert lobby.party.match.paused_by == "Bob"
    assert lobby.refusal("Cy", SetPaused(False)) == Rule.ONLY_PLAYERS_PAUSE
    lobby.ask("Ann", SetPaused(False))
    assert lobby.party.match.paused_by is None


def test_bots_fill_up_to_the_games_minimum_and_a_keyboard_seats_two():
    assert LobbyRig("Ann").start().names == ["Ann", "Bot Bolt"]
    lobby = LobbyRig("Ann")
    lobby.admit("Ann", local=2)
    assert lobby.start().names == ["Ann", "Ann P2"]


def test_winner_stays_on_and_the_rest_queue():
    lobby = LobbyRig("Ann", "Bob", "Cy", "Di")
    pairings = []
    for scores in [(0, 1), (1, 0), (0, 1), (1, 0)]:
        pairings.append(lobby.start().names)
        lobby.end_pong(*scores)
    assert pairings == [["Ann", "Bob"], ["Bob", "Cy"], ["Bob", "Di"], ["Ann", "Di"]]
    points = {standing.name: standing.points for standing in lobby.party.lobby.standings.values()}
    assert points == {"Ann": 1, "Bob": 2, "Cy": 0, "Di": 1}


def test_tie_has_no_winner():
    lobby = LobbyRig("Ann", "Bob")
    lobby.start()
    lobby.end_pong(2, 2)
    assert lobby.party.result.winners == []


def test_bot_stands_in_at_once_for_a_player_who_quits():
    lobby = LobbyRig("Ann", "Bob")
    lobby.start()
    lobby.ask("Bob", Quit())
    assert lobby.party.match.stand_ins == (1,)
    assert lobby.party.match.seats[1].owner == peer_id("Bob")
