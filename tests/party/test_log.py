import copy

import pytest
from msgspec import msgpack
from msgspec.structs import replace

from p2p_arena.party.entries import Ticks
from p2p_arena.party.lobby.requests import Say, SetTeams
from p2p_arena.party.log import Log, LogError
from p2p_arena.party.roster.requests import Kick
from tools.harness.lobby import LobbyRig, peer_id, person_id


def contents(log):
    return log.head, log.party, list(log.tape.rows(0, log.tape.ticks)), log.summary()


def playing(ticks):
    lobby = LobbyRig("Ann", "Bob")
    lobby.start()
    for tick in range(ticks):
        lobby.log.seal([tick % 3, 1])
        if tick % 4 == 0:
            lobby.ask("Bob", Say(f"after {tick}"))
    return lobby


def fork(lobby):
    other = copy.copy(lobby)
    other.log = Log.rebuilt(None, lobby.log.tail_for(None))
    return other


def test_empty_log_gets_everything():
    lobby = playing(10)
    assert contents(fork(lobby).log) == contents(lobby.log)


def test_log_that_is_behind_gets_only_what_it_lacks():
    ahead = playing(10)
    behind = fork(ahead)
    ahead.log.seal([2, 2])
    tail = ahead.log.tail_for(behind.log.summary())
    assert (tail.kept, tail.changes) == (10, ahead.log.tape.pack(10, 11))
    assert contents(Log.rebuilt(behind.log, tail)) == contents(ahead.log)


def test_higher_term_is_newer_than_more_entries_and_replaces_them():
    cut_off = playing(10)
    majority = fork(cut_off)
    for _ in range(50):
        cut_off.log.seal([1, 1])
    majority.take_over("Bob")
    majority.log.seal([2, 0])
    assert majority.log.summary().is_newer_than(cut_off.log.summary())
    assert not cut_off.log.summary().is_newer_than(majority.log.summary())
    healed = Log.rebuilt(cut_off.log, majority.log.tail_for(cut_off.log.summary()))
    assert contents(healed) == contents(majority.log)
    assert healed.tape.ticks == 11


def test_start_of_a_match_restarts_the_log_but_not_its_index_and_keeps_the_last_result():
    lobby = playing(10)
    missed_the_end = fork(lobby)
    lobby.end_pong(3, 1)
    head = lobby.log.head
    lobby.start()
    tail = lobby.log.tail_for(missed_the_end.log.summary())
    assert (tail.kept, tail.changes) == (0, b"") and tail.summary.head > head
    assert Log.rebuilt(missed_the_end.log, tail).party.result.winners == ["Ann"]


@pytest.mark.parametrize(
    "damage", [{"kept": 11}, {"changes": b"\xff"}, {"party": LobbyRig("Cy").party}]
)
def test_bad_tail_is_refused_and_loses_nothing(damage):
    log = playing(10).log
    ahead = playing(10).log
    ahead.seal([2, 2])
    tail = replace(ahead.tail_for(log.summary()), **damage)
    before = contents(log)
    with pytest.raises(LogError):
        Log.rebuilt(log, tail)
    assert contents(log) == before


def test_ticks_need_a_match():
    with pytest.raises(LogError):
        LobbyRig("Ann").log.append(Ticks(1, b""))


def test_evening_of_passers_by_leaves_the_party_no_bigger():
    lobby = LobbyRig("Ann")

    def size_after(first, count):
        for name in map(str, range(first, first + count)):
            lobby.admit(name)
            lobby.ask(name, SetTeams({person_id(name): 1}))
            lobby.start()
            lobby.end_pong(3, 1)
            lobby.ask("Ann", Kick(peer_id(name)))
        return len(msgpack.encode(lobby.log.tail_for(None)))

    assert size_after(1000, 250) == pytest.approx(size_after(2000, 250), rel=0.02)
