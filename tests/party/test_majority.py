import pytest

from p2p_arena.party.entries import Committed
from p2p_arena.party.roster.majority import is_majority
from p2p_arena.party.roster.requests import Away
from tools.harness.lobby import LobbyRig, peer_id


def majority(lobby, together, gone="", restarted=""):
    return is_majority(
        lobby.party.roster, *(set(map(peer_id, s)) for s in (together, gone, restarted))
    )


@pytest.mark.parametrize(
    ("roster", "together", "gone", "restarted", "enough"),
    [
        ("HAB", "AB", "", "", True),
        ("HAB", "H", "", "", False),
        ("HABC", "HA", "", "", True),
        ("HABC", "BC", "", "", False),
        ("HABC", "BC", "H", "", True),
        ("HA", "A", "H", "", True),
        ("HAB", "AB", "", "B", False),
        ("HAB", "AB", "H", "B", True),
        ("HABC", "HAB", "", "H", True),
    ],
)
def test_majority_is_over_half_or_half_with_the_host(roster, together, gone, restarted, enough):
    assert majority(LobbyRig(*roster), together, gone, restarted) == enough


def test_change_to_the_roster_needs_the_old_majority_too_until_it_is_committed():
    lobby = LobbyRig(*"HAB")
    lobby.log.append(Away(peer_id("A")))
    assert not majority(lobby, "H") and majority(lobby, "HB")
    lobby.log.append(Committed())
    assert majority(lobby, "H")
