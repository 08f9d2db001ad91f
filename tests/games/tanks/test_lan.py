import pytest

from tools.harness.processes import Party, agreed_ending


@pytest.mark.slow
def test_eight_processes_finish_a_match_with_equal_hashes(tmp_path):
    with Party(tmp_path) as party:
        host = party.host("tanks", "--players=8", "--seed=5", "--set=lives=1", "--ticks=3600")
        peers = [host, *(party.join(f"Guest{n}", "--address", party.address) for n in range(7))]
        ending = agreed_ending(peers)
    assert len(host.wait("started")["names"]) == 8
    assert ending["tick"] < 3600
    hashes = {(event["tick"], event["hash"]) for peer in peers for event in peer.all("tick")}
    assert len(hashes) == len(dict(hashes)) > 3
    assert not any(peer.all("desync") for peer in peers)
