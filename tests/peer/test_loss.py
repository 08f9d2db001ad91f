"""Lost packets and blackouts, on the virtual network."""

from itertools import pairwise

import pytest

from p2p_arena.peer.api.events import Failure, HostChanged, SeatChanged
from tests.rigs.scenes import EIGHT_SEATS, playing, ticks_in


def longest_freeze(lan, seconds):
    """Of any screen, to the nearest 5 ms."""
    shown = {machine: {} for machine in lan.machines}
    for _ in range(round(seconds / 0.005)):
        lan.run(0.005)
        for machine, first_seen in shown.items():
            first_seen.setdefault(machine.snapshot.frame.current.tick, lan.now)
    return max(b - a for times in shown.values() for a, b in pairwise([*times.values(), lan.now]))


def undisturbed(lan):
    kinds = (Failure, HostChanged, SeatChanged)
    return not any(machine.reported(kind) for machine in lan.machines for kind in kinds)


@pytest.mark.sampled
@pytest.mark.parametrize("lossy", [0, 1])
@pytest.mark.parametrize("peers", [2, 4])
def test_no_screen_freezes_at_ten_percent_loss(peers, lossy):
    lan = playing(peers, EIGHT_SEATS, {"lives": 99})
    lan.machines[lossy].loss = 0.1
    assert longest_freeze(lan, 6) <= 0.05 and undisturbed(lan)


@pytest.mark.parametrize("peers", [2, 4])
def test_no_screen_freezes_in_a_blackout_of_400_ms(peers):
    lan = playing(peers, EIGHT_SEATS, {"lives": 99})
    for end in lan.machines[0].links.values():
        for stream in [*end.streams, *end.other.streams]:
            stream.last_due = lan.now + 0.4
    assert longest_freeze(lan, 2) <= 0.05 and undisturbed(lan)


@pytest.mark.parametrize("fault", ["stall", "reset"])
def test_link_with_one_good_stream_loses_no_tick(fault):
    lan = playing(2)
    host, guest = lan.machines
    if fault == "stall":
        lan.stall(guest, 60, streams=3)
    else:
        lan.reset_streams(guest, 3)
    assert ticks_in(lan, guest, 5) == pytest.approx(300, abs=1)
    assert undisturbed(lan) and host.links.keys() == {1}
