import pytest

from tools.harness.processes import agreed_ending, verified
from tools.trials.party_modes import ARMS


@pytest.mark.slow
@pytest.mark.parametrize("name", ARMS)
def test_eight_processes_outlive_their_host_and_finish_with_equal_hashes(party, name):
    game, mode = name.split("-")
    host = party.host(game, f"--set=mode={mode}", "--players=8", "--ticks=780")
    guests = [party.join(f"Guest{n}", "--address", party.address) for n in range(7)]
    for guest in guests:
        guest.wait_for_tick(300)
    host.kill()
    ending = agreed_ending(guests)
    started = guests[0].wait("started")
    assert (started["game"], started["mode"], len(started["names"])) == (game, mode, 8)
    assert verified(ending["replay"])["tick"] > 300
    assert not any(guest.all("desync") for guest in guests)
