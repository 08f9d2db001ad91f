import copy

import pytest

from p2p_arena.party.entries import Say, Ticks
from p2p_arena.party.log import Checkpoint, LogError, Tail, rebuilt
from tools.harness.lobby import Lobby


def contents(log):
    return log.head, log.party, list(log.tape.rows(0, log.tape.ticks)), log.summary()


def playing(ticks):
    lobby = Lobby("Ann", "Bob")
    lobby.start()
    for tick in range(ticks):
        lobby.log.seal([tick % 3, 1])
        if tick % 4 == 0:
            lobby.ask("Bob", Say(f"after {tick}"))
    return lobby


def fork(lobby):
    other = copy.copy(lobby)
    other.log = rebuilt(None, lobby.log.tail_for(None))
    return other


def test_empty_log_gets_everything():
    lobby = playing(10)
    assert contents(fork(lobby).log) == contents(lobby.log)


def test_log_that_is_behind_gets_only_what_it_lacks():
    ahead = playing(10)
    behind = fork(ahead)
    ahead.log.seal([2, 2])
    tail = ahead.log.tail_for(behind.log.summary())
    assert (tail.after, len(tail.entries)) == (behind.log.head, 1)
    assert contents(rebuilt(behind.log, tail)) == contents(ahead.log)


def test_higher_term_is_newer_than_more_entries_and_replaces_them():
    cut_off = playing(10)
    majority = fork(cut_off)
    for _ in range(50):
        cut_off.log.seal([1, 1])
    majority.take_over("Bob")
    majority.log.seal([2, 0])
    assert majority.log.summary().is_newer_than(cut_off.log.summary())
    assert not cut_off.log.summary().is_newer_than(majority.log.summary())
    healed = rebuilt(cut_off.log, majority.log.tail_for(cut_off.log.summary()))
    assert contents(healed) == contents(majority.log)
    assert healed.tape.ticks == 11


def test_start_of_a_match_restarts_the_log_but_not_its_index_and_keeps_the_last_result():
    lobby = playing(10)
    missed_the_end = fork(lobby)
    lobby.end_pong(3, 1)
    head = lobby.log.head
    lobby.start()
    tail = lobby.log.tail_for(missed_the_end.log.summary())
    assert isinstance(tail.after, Checkpoint) and tail.entries == []
    assert tail.after.index > head
    assert rebuilt(missed_the_end.log, tail).party.result.winners == ["Ann"]


@pytest.mark.parametrize("tail", [Tail(999, []), Tail(0, []), Tail(5, [Ticks(1, b"\xff")])])
def test_bad_tail_is_refused_and_loses_nothing(tail):
    log = playing(10).log
    before = contents(log)
    with pytest.raises(LogError):
        rebuilt(log, tail)
    assert contents(log) == before


def test_ticks_need_a_match():
    with pytest.raises(LogError):
        Lobby("Ann").log.append(Ticks(1, b""))
