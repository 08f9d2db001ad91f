from dataclasses import replace

import pytest

from p2p_arena.games.registry import RULES_VERSIONS
from p2p_arena.party.entries import Kick
from p2p_arena.party.model import Plan
from p2p_arena.peer.api import effects as wire
from p2p_arena.peer.api.commands import CreateParty, JoinParty
from p2p_arena.peer.api.events import Entered, Failure
from p2p_arena.peer.credentials.lobby_id import LobbyIdError, parse_lobby_id
from tests.rigs.scenes import gathered, playing, start_match
from tools.harness.virtual_lan import VirtualLan


def failure_of(lan, machine):
    lan.run_until(lambda: not machine.running, within=8)
    (failure,) = machine.reported(Failure)
    assert machine.snapshot.failure == failure
    return failure


@pytest.mark.parametrize(
    "typed", ["K0M-1QX", "k0m1qx", " kOm - lqx\n", "KOM\u2013IQX", "K 0 M 1 Q X"]
)
def test_case_spaces_dashes_and_lookalikes_do_not_matter_in_an_id(typed):
    assert parse_lobby_id(typed) == "K0M-1QX"


@pytest.mark.parametrize(("typed", "cause"), [("K7M", "not 3"), ("K7M-2QU", "'U'"), ("", "not 0")])
def test_text_that_is_no_id_is_refused_with_the_cause(typed, cause):
    with pytest.raises(LobbyIdError, match=cause):
        parse_lobby_id(typed)


def test_id_alone_finds_the_right_lobby_among_several():
    lan = VirtualLan()
    other, host = lan.host("Other"), lan.host("Host")
    guest = lan.join("Guest")
    lan.run(1)
    assert guest.reported(Entered) == [Entered(lan.lobby_id, (host.address,))]
    assert [len(machine.party.members) for machine in (other, host)] == [1, 2]


@pytest.mark.parametrize("through", [0, 1])
def test_address_of_any_peer_works_without_multicast(through):
    lan = gathered(2)
    lan.multicast = False
    late = lan.join("Late", addresses=(lan.machines[through].address,))
    lan.run_until(lambda: lan.together, within=2)
    assert late.snapshot.addresses == (lan.machines[0].address,)


def test_record_that_the_list_of_lobbies_already_has_needs_no_new_discovery():
    lan = gathered(1)
    (host,) = lan.machines
    lan.multicast = False
    guest = lan.add("Guest")
    guest.start(JoinParty(lan.lobby_id, hints=(wire.Hint(1, host.card, (host.address,)),)))
    guest.receive(wire.Discovered(()))
    assert lan.run_until(lambda: lan.together) < 0.2


def test_unknown_id_is_no_such_lobby():
    lan = gathered(1)
    lost = lan.add("Lost")
    lost.start(JoinParty("000-000"))
    failure = failure_of(lan, lost)
    assert failure.code == "no_such_lobby" and "mistyped" in failure.message


def test_wrong_id_at_an_address_is_called_that():
    lan = gathered(1)
    lost = lan.add("Lost")
    lost.start(JoinParty("000-000", (lan.machines[0].address,)))
    assert failure_of(lan, lost).code == "wrong_id"


def test_lobby_behind_a_firewall_is_found_but_unreachable():
    lan = gathered(1)
    lan.machines[0].firewalled = True
    failure = failure_of(lan, lan.join("Guest"))
    assert failure.code == "unreachable" and "firewall" in failure.message


def test_record_of_another_protocol_version_is_called_that():
    lan = gathered(1)
    host = lan.machines[0]
    host.firewalled, lan.multicast = True, False
    guest = lan.join("Guest")
    guest.receive(wire.Discovered((wire.Hint(99, host.card, (host.address,)),)))
    failure = failure_of(lan, guest)
    assert failure.code == "other_version" and "You have the older" in failure.message


@pytest.mark.parametrize(
    ("theirs", "ours", "says"),
    [
        (
            {"tanks": 9},
            {"tanks": 8},
            "version 9 of the rules of Tanked!, and yours is 8). You have",
        ),
        ({"pong": 8}, {"pong": 9}, "version 8 of the rules of Pong, and yours is 9). The host has"),
        ({"chess": 1}, {}, "a game that yours lacks). You have"),
        ({"pong": 0}, {}, "with no Pong). The host has"),
    ],
)
def test_guest_with_other_rules_is_told_at_the_door_and_never_seated(theirs, ours, says):
    lan = VirtualLan()
    host = lan.host(rules=RULES_VERSIONS | theirs)
    guest = lan.join("Guest", rules=RULES_VERSIONS | ours)
    failure = failure_of(lan, guest)
    assert failure.code == "other_version" and says in failure.message
    assert len(host.party.members) == 1 and guest.events == [failure]


def test_kick_sticks():
    lan = gathered(2)
    host, guest = lan.machines
    host.command(Kick(guest.identity.peer))
    assert failure_of(lan, guest).code == "kicked"
    guest.events.clear()
    lan.restart(guest)
    assert failure_of(lan, guest).code == "kicked"


def test_another_players_id_is_no_use_without_their_secret():
    lan = playing(2)
    impostor = lan.add("Impostor")
    impostor.identity = replace(impostor.identity, peer=lan.machines[1].identity.peer)
    lan.restart(impostor)
    assert failure_of(lan, impostor).code == "bad_token"
    assert lan.together


def test_equal_names_get_a_suffix():
    lan = gathered(1)
    lan.join("Peer 1")
    lan.run_until(lambda: lan.together)
    assert [member.name for member in lan.machines[0].party.members] == ["Peer 1", "Peer 1 2"]


def test_join_timer_runs_for_ten_seconds_on_every_screen():
    lan = gathered(2)
    assert all(len(machine.snapshot.join_timers) == 1 for machine in lan.machines)
    took = lan.run_until(lambda: not any(m.snapshot.join_timers for m in lan.machines))
    assert 9.5 < took < 10.1


def test_id_and_key_are_never_sent_advertised_or_recorded():
    lan = VirtualLan()
    lan.tapping = True
    host, guest = lan.host(found=CreateParty("pong", plan=Plan(last_tick=120))), lan.join("Guest")
    lan.run_until(lambda: lan.together)
    start_match(lan).run(3)
    sent = [data for m in lan.machines for s in m.streams.values() for _, data in s.sent]
    replays = b"".join([*host.replays.values(), *guest.replays.values()])
    public = b"".join([*sent, *lan.door_talk, repr(host.card).encode(), replays])
    assert b"Guest" in b"".join(sent) and b"Guest" in replays
    for secret in [
        lan.lobby_id.encode(),
        lan.lobby_id.replace("-", "").encode(),
        host.peer.context.key.key,
    ]:
        assert secret not in public
    assert guest.peer.context.token not in replays


def test_open_lobby_publishes_its_id():
    lan = VirtualLan()
    assert lan.host(found=CreateParty("pong", plan=Plan(open=True))).card.lobby_id == lan.lobby_id
