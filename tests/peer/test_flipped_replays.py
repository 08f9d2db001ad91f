"""A flipped bit that no inquiry gets to repair still leaves a replay that verifies."""

import pytest

from p2p_arena.lockstep.simulation import Flip
from p2p_arena.peer.api.commands import CreateParty, Leave
from p2p_arena.replay.replay import read_replay, verify
from p2p_arena.sim.world import World
from tests.rigs.scenes import EIGHT_SEATS, sealed, start_match
from tools.harness.virtual.lan import VirtualLan


def rewind(lan, host):
    lan.partition([host])
    lan.run(3)
    lan.heal()
    lan.run_until(lambda: lan.together)


@pytest.mark.parametrize(
    "then", [rewind, lambda _, host: host.command(Leave()), lambda _, host: host.kill()]
)
def test_replay_verifies_after_a_flip_that_nobody_noticed(then):
    lan = VirtualLan()
    host = lan.host(found=CreateParty(EIGHT_SEATS), flip=Flip(235))
    for name in "AB":
        lan.join(name)
    lan.run_until(lambda: lan.together)
    start_match(lan).run_until(lambda: sealed(host) >= 230, step=0.005)
    lan.blocked |= {(guest, host) for guest in lan.machines[1:]}
    lan.run_until(lambda: sealed(host) >= 245)
    then(lan, host)
    lan.run(2)
    replay = read_replay(*host.replays.values())
    assert replay.tape.ticks >= 240 and isinstance(verify(replay), World)
