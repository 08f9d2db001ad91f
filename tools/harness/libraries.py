"""A library of replays: the self-test's matches, as if friends had played them."""

from collections.abc import Iterator, Sequence
from random import Random

from msgspec.structs import replace

from p2p_arena.party.match.results import result_of
from p2p_arena.replay.recorder import whole_replay
from p2p_arena.replay.replay import every_hash
from p2p_arena.store.replays import load_replay, replay_path, selftest_paths

_LAST_EVENING = 1_798_232_400
_MATCHES_AN_EVENING = 8
_MATCHES_A_CUP = 3


def made_up_library(count: int, friends: Sequence[str], seed: int) -> Iterator[tuple[str, bytes]]:
    """Files' names and bytes. Each evening has a cup, and the first friend always plays."""
    random, played = Random(seed), []
    for replay in map(load_replay, selftest_paths()):
        if replay.match.seats and replay.result:
            last = replay.opening.copy()
            last.play(replay.tape, replay.tape.ticks)
            played.append((replay, every_hash(replay), last))
    for number in range(count):
        (replay, hashes, last), (evening, turn) = (
            random.choice(played),
            divmod(number, _MATCHES_AN_EVENING),
        )
        seats = list(replay.match.seats)
        people = [0, *random.sample(range(1, len(friends)), len(friends) - 1)]
        for seat, friend in zip(random.sample(range(len(seats)), len(seats)), people, strict=False):
            peer = f"{friend:012x}"
            seats[seat] = replace(seats[seat], key=f"{peer}/0", name=friends[friend], owner=peer)
        taken = {player.key for player in seats if player.name in friends}
        bots = (
            p if p.key in taken else replace(p, key=f"bot/{n}", name=f"Bot {n}", owner=None)
            for n, p in enumerate(seats)
        )
        match = replace(
            replay.match,
            id=random.randbytes(8).hex(),
            date=_LAST_EVENING - 86_400 * evening - 300 * turn,
            seats=tuple(bots),
            cup=f"{evening:016x}" if 0 < turn <= _MATCHES_A_CUP else None,
        )
        result = result_of(match, replay.game, last)
        yield replay_path(match, "0000").name, whole_replay(match, replay.tape, hashes, result)
