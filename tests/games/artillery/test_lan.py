from collections import defaultdict
from pathlib import Path

import pytest

from p2p_arena.games.artillery.view import ArtilleryEvent
from tests.rigs.bench import played_back
from tools.harness.processes import agreed_ending


@pytest.mark.slow
def test_eight_processes_play_four_against_four_and_each_teams_shells_leave_together(party):
    host = party.host("artillery", "--players=8", "--seed=5", "--set=teams=on", "--ticks=1200")
    peers = [host, *(party.join(f"Guest{n}", "--address", party.address) for n in range(7))]
    view, events = played_back(Path(agreed_ending(peers)["replay"]))
    hashes = {(event["tick"], event["hash"]) for peer in peers for event in peer.all("tick")}
    assert len(hashes) == len(dict(hashes)) > 10

    volleys = defaultdict(list)
    for event in events:
        if event.kind == ArtilleryEvent.SHOT:
            volleys[event.tick].append(view.tanks[event.seat].side)
    assert sorted(list(volleys.values())[:2]) == [[0] * 4, [1] * 4]
    assert len({event.tick for event in events if event.kind == ArtilleryEvent.LOCK}) > len(volleys)
