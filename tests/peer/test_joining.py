from dataclasses import replace
from random import Random

import pytest

from p2p_arena.games.lineup import Picture
from p2p_arena.games.registry import RULES_VERSIONS
from p2p_arena.party.lobby.requests import Say
from p2p_arena.party.lobby.seating import players_of
from p2p_arena.party.lobby.types import Plan
from p2p_arena.party.raffle.requests import SetPicture
from p2p_arena.party.roster.requests import Kick
from p2p_arena.party.roster.types import Person
from p2p_arena.peer.api import effects as wire
from p2p_arena.peer.api.commands import AddHints, CreateParty, JoinParty
from p2p_arena.peer.api.effects import Moved
from p2p_arena.peer.api.events import Entered, Failure, MatchEnded
from p2p_arena.peer.credentials.lobby_id import LobbyIdError, parse_lobby_id
from tests.rigs.scenes import EIGHT_SEATS, gathered, playing, start_match
from tools.harness.virtual.lan import VirtualLan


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
    assert [len(machine.party.roster.members) for machine in (other, host)] == [1, 2]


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


def test_record_that_the_list_finds_after_the_id_was_typed_is_used_at_once():
    lan = gathered(1)
    (host,) = lan.machines
    lan.multicast = False
    guest = lan.add("Guest")
    guest.start(JoinParty(lan.lobby_id))
    lan.run(0.1)
    assert not lan.together
    guest.command(AddHints((wire.Hint(1, host.card, (host.address,)),)))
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
    assert len(host.party.roster.members) == 1 and guest.events == [failure]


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
    assert [member.name for member in lan.machines[0].party.roster.members] == [
        "Peer 1",
        "Peer 1 2",
    ]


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
    sent = [data for m in lan.machines for end in m.links.values() for data in end.sent]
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


def two_lobbies_on_one_machine():
    lan = VirtualLan()
    lan.multicast = False
    other, wanted = lan.host("Other"), lan.add("Wanted")
    wanted.host, wanted.address = other.host, f"{other.host}:9"
    wanted.start(CreateParty("pong"))
    return lan, wanted, tuple(f"{other.host}:{port}" for port in range(1, 17))


def test_right_id_is_not_called_wrong_because_its_door_answers_after_another_lobbys():
    lan, wanted, doors = two_lobbies_on_one_machine()
    wanted.frozen = True
    guest = lan.add("Guest")
    guest.start(JoinParty(wanted.peer.context.lobby_id, doors))
    lan.run(3)
    wanted.thaw()
    lan.run_until(lambda: guest.reported(Entered), within=2)
    assert guest.party.term.host == wanted.identity.peer


def test_id_is_wrong_once_every_door_port_has_refused_the_proof_or_the_connection():
    lan, _, doors = two_lobbies_on_one_machine()
    guest = lan.add("Guest")
    guest.start(JoinParty("000-000", doors))
    failure = failure_of(lan, guest)
    assert failure.code == "wrong_id" and "HOST:PORT" in failure.message and lan.now < 1.2


def test_id_is_not_called_wrong_while_one_door_port_is_silent():
    lan, wanted, doors = two_lobbies_on_one_machine()
    wanted.frozen = True
    guest = lan.add("Guest")
    guest.start(JoinParty(wanted.peer.context.lobby_id, doors))
    failure = failure_of(lan, guest)
    assert failure.code == "unreachable" and f"{wanted.address} cannot" in failure.message


def copy_of(lan, original):
    copy = lan.add(original.name)
    copy.identity = original.identity
    copy.start(JoinParty(lan.lobby_id))
    return copy


@pytest.mark.parametrize("original", [0, 1])
def test_copy_of_a_profile_plays_as_another_player_and_each_restart_gets_its_own_seat(original):
    lan = gathered(2, EIGHT_SEATS, last_tick=900)
    first = lan.machines[original]
    copy = copy_of(lan, first)
    lan.run_until(lambda: lan.together, within=2)
    names = [member.name for member in copy.party.roster.present]
    assert names == ["Peer 1", "Peer 2", f"{first.name} 2"]
    start_match(lan).run(1)
    for seat, machine in [(2, copy), (original, first)]:
        machine.kill(silently=True)
        lan.restart(machine)
        lan.run(6)
        assert lan.together and machine.party.match.stand_ins == ()
        assert machine.party.match.seats_of(machine.snapshot.me) == [seat]
    assert len(copy.party.roster.members) == 3


def test_original_that_wakes_to_find_its_copy_in_its_place_plays_on_as_another():
    lan = playing(2, EIGHT_SEATS, last_tick=1200)
    host, first = lan.machines
    first.frozen = True
    copy_of(lan, first)
    lan.run(4)
    first.thaw()
    lan.run_until(lambda: lan.together and len(host.party.roster.present) == 3, within=4)
    lan.run_until(lambda: all(machine.reported(MatchEnded) for machine in lan.machines))


def bytes_to_join(lan):
    lan.tapping = True
    late = lan.join(f"Late {len(lan.machines)}")
    lan.run_until(lambda: late.reported(Entered), within=2)
    (end,) = late.links.values()
    return sum(map(len, end.other.sent))


def test_join_costs_what_the_lobby_holds_whatever_its_past():
    lan = gathered(1, "roulette")
    (host,) = lan.machines
    for number in range(90):
        logo = Picture.of(64, 64, Random(number).randbytes(4 * 64 * 64))
        host.command(SetPicture(logo))
        for line in range(60):
            host.command(Say(f"{number} {line}"))
        lan.run(0.06)
    assert host.log.head > 5000
    assert bytes_to_join(lan) < len(logo.deflated) + 8000
    assert lan.machines[-1].party.raffle.picture == logo


def test_join_after_a_match_does_not_carry_its_ticks_and_a_return_does_not_carry_the_logo():
    lan = gathered(2, EIGHT_SEATS, last_tick=1800)
    host, guest = lan.machines
    host.command(SetPicture(Picture.of(64, 64, Random(1).randbytes(4 * 64 * 64))))
    start_match(lan).run_until(lambda: host.party.result, within=40)
    bytes_to_join(lan)
    assert lan.machines[-1].log.tape.ticks == 0
    lan.reset_links(guest)
    lan.run(1)
    (end,) = guest.links.values()
    assert lan.together and guest.party == host.party and sum(map(len, end.other.sent)) < 8000


def test_door_with_no_link_to_give_is_asked_only_a_few_times_a_second(monkeypatch):
    lan = gathered(1)
    monkeypatch.setattr(lan.machines[0].peer.handler.guests, "open", lambda _: None)
    lan.tapping = True
    lan.join("Guest")
    lan.run(2)
    assert 8 < len(lan.door_talk) < 100


@pytest.mark.parametrize("same_peer", [True, False], ids=["copied folder", "second window"])
def test_person_who_is_brought_twice_is_two_people_and_each_restart_finds_its_own(same_peer):
    lan = VirtualLan()
    host, people = lan.host("Ada"), (Person("a" * 16, "Sam", slot=0),)
    first, second = lan.add("Sam"), lan.add("Sam")
    first.identity = replace(first.identity, wishes=people)
    second.identity = first.identity if same_peer else replace(second.identity, wishes=people)
    for machine in (first, second):
        machine.start(JoinParty(lan.lobby_id))
        lan.run(4)
    before = players_of(host.party)
    assert [each.name for each in before] == ["Ada", "Sam", "Sam 2"] and before[1].key == "a" * 16
    second.kill()
    lan.restart(second)
    lan.run(4)
    assert players_of(host.party) == before and not host.party.roster.claims


def test_guests_learn_the_hosts_new_address():
    lan = gathered(2)
    host, guest = lan.machines
    door = (host.address, "198.51.100.1:1")
    host.receive(Moved(door))
    lan.run(0.3)
    assert guest.party.roster.member(host.identity.peer).door == guest.snapshot.addresses == door
