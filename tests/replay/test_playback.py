from random import Random

import pytest

from p2p_arena.games.registry import GAMES
from p2p_arena.peer.api.commands import CreateParty, Hold, Takeover
from p2p_arena.replay.playback import Playback
from p2p_arena.replay.replay import read_replay, verify
from tools.harness.recordings import crowded_replay
from tools.harness.virtual.lan import VirtualLan


@pytest.mark.parametrize("game", GAMES)
def test_random_seeks_give_the_hashes_and_events_of_straight_playback(game):
    replay = crowded_replay(game)
    world = replay.opening.copy()
    hashes, events = [world.hash()], []
    for tick in range(1, replay.tape.ticks + 1):
        events += world.step(replay.tape.row(tick))
        hashes.append(world.hash())
    playback, random = Playback(replay), Random(1)
    for tick in [0, 300, replay.tape.ticks, *random.choices(range(len(hashes)), k=200)]:
        sought = playback.world_at(tick)
        assert (sought.tick, sought.hash()) == (tick, hashes[tick])
        sought.step([0] * sought.seats)
        assert playback.events_between(tick, tick + 9) == [
            e for e in events if 0 < e.tick - tick <= 9
        ]
    assert playback.world_at(10**9).hash() == hashes[-1]
    assert playback.markers == [e for e in events if e.kind in replay.game.announcements] != []


@pytest.mark.parametrize("game", [name for name, game in GAMES.items() if not game.seatless])
def test_taking_over_shares_the_past_and_plays_on_against_bots_as_a_new_replay(game):
    old = crowded_replay(game)
    seat, tick = old.tape.seats - 1, min(500, old.tape.ticks - 130)
    lan = VirtualLan()
    me = lan.host("Me", CreateParty(game, old.match.settings, takeover=Takeover(old, tick, seat)))
    me.command(Hold(0, 1))
    lan.run(2.9)
    assert me.log.tape.ticks == tick
    lan.run(2.2)
    new = read_replay(*me.replays.values())
    assert new.match.id != old.match.id and new.match.names == [*old.match.names[:-1], "Me"]
    assert new.tape.rows(0, tick) == old.tape.rows(0, tick)
    assert verify(new).tick == new.tape.ticks > tick
    assert new.tape.row(new.tape.ticks)[seat] == 1
    assert [player.owner is None for player in new.match.seats] == [True] * seat + [False]
