import pytest

from tools.harness.processes import agreed_ending, verified
from tools.trials.party_modes import ARMS


@pytest.mark.slow
@pytest.mark.parametrize("name", ARMS)
def test_sixteen_seats_outlive_their_host_and_finish_with_equal_hashes(party, name):
    game, mode = name.split("-")
    host = party.host(game, f"--set=mode={mode}", "--local=2", "--players=16", "--ticks=780")
    guests = [party.join(f"Guest{n}", "--local=2", "--address", party.address) for n in range(7)]
    for guest in guests:
        guest.wait_for_tick(300)
    host.kill()
    ending = agreed_ending(guests)
    started = guests[0].wait("started")
    assert (started["game"], started["mode"], len(started["names"])) == (game, mode, 16)
    assert verified(ending["replay"])["tick"] > 300
    assert not any(guest.all("desync") for guest in guests)
