"""What an evening brings beside plain faults: sleep, new addresses, other flags, lost pausers."""

import pytest

from p2p_arena.peer.commands import Leave
from p2p_arena.peer.reports import SeatChanged
from tests.rigs.scenes import playing, ticks_in


def test_heir_that_was_a_full_preview_ahead_plays_on_at_once():
    lan = playing(2)
    host, guest = lan.machines
    host.frozen = True
    lan.run(0.5)
    host.frozen = False
    host.command(Leave())
    lan.run_until(lambda: guest.hosting, within=1)
    assert ticks_in(lan, guest, 1) == pytest.approx(60, abs=2)
    assert guest.reported(SeatChanged) == [SeatChanged("Peer 1", bot=True)]
