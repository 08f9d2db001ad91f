"""A game with no seats, among real peers on the virtual network."""

import zlib
from random import Random

import pytest
from msgspec.structs import replace

from p2p_arena.games.lineup import Entrant, Picture, PictureError
from p2p_arena.party.lobby.seating import next_seats
from p2p_arena.party.match.requests import Reset, SetPaused, Start
from p2p_arena.party.match.results import opening_world
from p2p_arena.party.raffle.entries import next_lineup
from p2p_arena.party.raffle.requests import SetEntrants, SetPicture
from p2p_arena.peer.api.commands import CreateParty
from p2p_arena.peer.api.events import MatchEnded, RequestDenied
from p2p_arena.replay.replay import read_replay, verify
from p2p_arena.sim.world import ConfigError
from p2p_arena.ui.refusals import in_words
from tests.rigs.roulette import entrants, picture
from tools.harness.virtual.lan import VirtualLan

NOISE = Picture.of(256, 256, Random(1).randbytes(4 * 256 * 256))


@pytest.fixture
def lan():
    lan = VirtualLan()
    lan.host("Ada", CreateParty("roulette", {"health": 1}))
    for name in ("Grace", "Alan"):
        lan.join(name)
        lan.run_until(lambda: lan.together)
    return lan


def ask(lan, machine, *actions):
    """Why the last was denied, if it was."""
    before = len(machine.reported(RequestDenied))
    for action in actions:
        machine.command(action)
    lan.run(0.3)
    return "".join(in_words(each.reason) for each in machine.reported(RequestDenied)[before:][-1:])


def finish(lan, machines):
    lan.run_until(lambda: all(m.party.match.ended for m in machines), within=60, step=0.5)
    return [machine.reported(MatchEnded)[-1].result for machine in machines]


def test_list_starts_as_the_roster_and_nobody_has_a_seat(lan):
    party = lan.machines[1].party
    assert (
        next_lineup(party.raffle, party.roster).names == ["Ada", "Grace", "Alan"]
        and next_seats(party) == ()
    )


def test_list_and_picture_reach_every_peer_a_latecomer_and_every_replay(lan):
    ask(lan, lan.machines[0], SetEntrants(entrants(4)), SetPicture(NOISE), Start())
    lan.join("Late")
    lan.run_until(lambda: lan.together)
    results = finish(lan, lan.machines)
    assert results == results[:1] * 4 and len(results[0].winners) == 1
    assert [finisher.name for finisher in results[0].finishers] == [e.name for e in entrants(4)]
    for machine in lan.machines:
        replay = read_replay(machine.replays[results[0].match_id])
        assert replay.match.lineup.picture == NOISE and verify(replay).hash() == results[0].hash
        assert machine.party.lobby.standings == {}


def test_raffle_and_its_picture_outlive_the_host(lan):
    host, *guests = lan.machines
    ask(lan, host, SetPicture(NOISE), Start())
    lan.run(3.2)
    host.kill()
    first, second = finish(lan, guests)
    assert first == second and first.winners
    assert guests[0].party.raffle.picture == NOISE


@pytest.mark.parametrize(
    "action",
    [SetEntrants(entrants(2)), SetPicture(None), SetPicture(NOISE), SetPaused(True), Reset()],
)
def test_controls_are_the_hosts_alone(lan, action):
    ask(lan, lan.machines[0], Start())
    assert ask(lan, lan.machines[1], action).startswith("Only the host")
    assert lan.together


@pytest.mark.parametrize("action", [SetEntrants(entrants(2)), SetPicture(picture(1, 1))])
def test_editing_is_locked_during_a_raffle(lan, action):
    assert ask(lan, lan.machines[0], Start(), action) == "A match is being played"


@pytest.mark.parametrize(
    ("actions", "cause"),
    [
        ([SetEntrants(entrants(1)), Start(force=True)], "at least two names"),
        ([SetEntrants(entrants(10_001))], "limit is 10,000"),
        ([SetEntrants((Entrant("x" * 81),))], "at most 80"),
        ([SetEntrants((Entrant("Ada", 0),))], "from 1 to 99"),
        ([SetPicture(Picture(2, 2, b"junk"))], "damaged"),
        ([Reset()], "no raffle"),
    ],
)
def test_bad_request_is_denied_with_its_cause(lan, actions, cause):
    assert cause in ask(lan, lan.machines[0], *actions)


def test_pause_holds_the_raffle_and_it_continues_with_no_countdown(lan):
    host, guest, _ = lan.machines
    ask(lan, host, Start())
    ask(lan, host, SetPaused(True))
    held = guest.log.tape.ticks
    lan.run(1)
    assert guest.log.tape.ticks == held
    ask(lan, host, SetPaused(False))
    assert guest.log.tape.ticks > held + 10


@pytest.mark.parametrize("paused", [False, True])
def test_reset_ends_a_raffle_with_no_result_and_the_next_has_a_new_seed(lan, paused):
    host = lan.machines[0]
    ask(lan, host, SetEntrants(entrants(5)), Start(), SetPaused(paused))
    seed = host.party.match.seed
    ask(lan, host, Reset())
    assert [result.finishers for result in finish(lan, lan.machines)] == [()] * 3
    ask(lan, host, Start())
    assert host.party.live_match.seed != seed and len(host.party.live_match.names) == 5


def test_peer_with_no_player_leaves_after_a_reset(lan):
    headless = lan.join("Script", unattended=True)
    lan.run_until(lambda: lan.together)
    ask(lan, lan.machines[0], Start())
    ask(lan, lan.machines[0], Reset())
    lan.run(3)
    assert headless.reported(MatchEnded)[0].result.winners == [] and not headless.running


def test_match_whose_picture_is_not_the_one_in_its_config_is_refused(lan):
    ask(lan, lan.machines[0], SetPicture(picture(4, 4)), Start())
    match = lan.machines[0].party.match
    swapped = replace(match.lineup, picture=picture(4, 4, (0, 0, 0, 255)))
    with pytest.raises(ConfigError, match="picture"):
        opening_world(replace(match, lineup=swapped))


@pytest.mark.parametrize("size", [15, 17, 10_000_000])
def test_picture_that_inflates_to_another_size_is_refused(size):
    with pytest.raises(PictureError):
        Picture(2, 2, zlib.compress(bytes(size))).pixels()
