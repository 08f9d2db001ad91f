from random import Random

import pytest
from msgspec.structs import replace

from p2p_arena.games.registry import GAMES
from p2p_arena.lockstep.simulation import Flip
from p2p_arena.replay.chunks import MAGIC, MAX_REPLAY_BYTES, ReplayError
from p2p_arena.replay.recorder import Recorder
from p2p_arena.replay.replay import Mismatch, read_replay, verify
from tests.rigs.scenes import EIGHT_SEATS
from tools.harness.recordings import crowded, mashed, recorded, with_config


def positions(data):
    """Every byte of a short replay. Of a longer one, both ends and a spread between."""
    if len(data) <= 2500:
        return range(len(data))
    return [*range(40), *Random(1).sample(range(len(data)), 400), *range(len(data) - 40, len(data))]


@pytest.mark.parametrize("game", GAMES)
def test_replay_cut_at_any_byte_plays_up_to_the_cut_or_is_refused_clearly(game):
    data = crowded(game)
    whole = read_replay(data)
    reached = set()
    for size in positions(data):
        try:
            cut = read_replay(data[:size])
        except ReplayError as error:
            assert str(error) in ("it is empty", "it ends before the match begins")
            continue
        assert cut.result is None and cut.match == whole.match
        assert cut.tape.rows(0, cut.tape.ticks) == whole.tape.rows(0, cut.tape.ticks)
        if cut.tape.ticks not in reached:
            reached.add(cut.tape.ticks)
            assert verify(cut).hash() == whole.hashes.get(cut.tape.ticks, whole.opening.hash())
    assert whole.tape.ticks in reached and len(reached) > 5


@pytest.mark.parametrize("game", GAMES)
def test_any_changed_byte_is_caught(game):
    data, random = crowded(game), Random(1)
    for at in positions(data):
        changed = data[:at] + bytes([data[at] ^ random.randint(1, 255)]) + data[at + 1 :]
        with pytest.raises(ReplayError, match=r"damaged|not a P2P Arena replay"):
            read_replay(changed)


def test_missing_second_is_caught():
    match, tape = mashed("pong", 2, 300)
    recorder = Recorder(match)
    seconds = [recorder.whole_seconds(tape, range(n * 60 + 1)).data for n in range(1, 4)]
    assert read_replay(recorder.opening.data + b"".join(seconds)).tape.ticks == 180
    with pytest.raises(ReplayError, match="damaged"):
        read_replay(recorder.opening.data + seconds[0] + seconds[2])


def test_newer_format_says_so():
    with pytest.raises(ReplayError, match=r"format version 4.*newer version of P2P Arena"):
        read_replay(MAGIC + b"\x04\x00" + crowded("pong")[len(MAGIC) + 2 :])


@pytest.mark.parametrize("game", GAMES)
def test_newer_rules_say_so(game):
    match = read_replay(crowded(game)).match
    newer = GAMES[game].rules_version + 1
    match = with_config(match, setup=match.config["setup"] | {"rules_version": newer}, novelty=1)
    with pytest.raises(ReplayError, match=f"version {newer} of the rules.*newer version"):
        read_replay(Recorder(match).opening.data)


def test_unknown_game_says_so():
    match = replace(read_replay(crowded("pong")).match, game="chess")
    with pytest.raises(ReplayError, match=r"no game 'chess'.*newer version"):
        read_replay(Recorder(match).opening.data)


def test_file_over_the_limit_is_refused_by_it():
    with pytest.raises(ReplayError, match="64 MB"):
        read_replay(MAGIC + bytes(MAX_REPLAY_BYTES))


def test_hashes_that_the_inputs_do_not_give_fail_at_their_first_second():
    outcome = verify(read_replay(recorded(*mashed("pong", 2, 400), Flip(250, "round"))))
    assert isinstance(outcome, Mismatch) and outcome.tick == 300


def test_four_busy_players_take_under_a_thousand_bytes_a_minute_each():
    data = recorded(*mashed(EIGHT_SEATS, 4, 5 * 3600))
    assert 600 < len(data) / 4 / 5 < 1000
