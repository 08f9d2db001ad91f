"""A cup with more people than seats."""

from collections import Counter
from random import Random
from statistics import median_low

import pytest

from p2p_arena.party.cup.awards import awards_of
from p2p_arena.party.cup.scoring import ranking
from p2p_arena.party.lobby.playable import CUP
from p2p_arena.party.lobby.types import Plan
from p2p_arena.party.match.types import Recap
from p2p_arena.party.standings import cup_standings
from p2p_arena.party.starting import up_next
from tools.harness.lobby import LobbyRig


def crowd_of(people, seed):
    names = [f"{n} Guest" for n in range(people)]
    return LobbyRig(*names, game=CUP, settings={"matches": 6}, plan=Plan(seed=seed))


@pytest.mark.parametrize("people", [17, 20, 32])
@pytest.mark.parametrize("seed", range(3))
def test_seats_go_round_and_sitting_out_is_marked_and_the_leaders_play_last(people, seed):
    lobby, random, turns = crowd_of(people, seed), Random(seed), Counter()
    announced, leaders, before = set(), set(), set()
    for number in range(1, 7):
        seated = {player.key for player in lobby.start().seats}
        assert len(seated) == 16 and (number == 1 or announced == seated - before)
        if number == 6:
            assert leaders <= seated and not up_next(lobby.party)
        turns.update(seated)
        counts = [turns[key] for key in lobby.party.cup.scores]
        assert max(counts) - min(counts) <= (2 if number == 6 else 1)
        lobby.end(*(random.randrange(6) for _ in seated))
        entries = cup_standings(lobby.party)
        middle = median_low(each.gained for each in entries if each.key in seated)
        assert {(e.gained, e.sat_out) for e in entries if e.key not in seated} == {(middle, True)}
        assert not any(each.sat_out for each in entries if each.key in seated)
        leaders = {score.player.key for score in ranking(lobby.party.cup)[:3]}
        announced, before = {player.key for player in up_next(lobby.party)}, seated


def test_no_two_of_thirty_two_get_the_same_award():
    lobby = crowd_of(32, 1)
    for _ in range(2):
        tallies = {player.key: {"shots": 9, "kills": 2} for player in lobby.start().seats}
        lobby.end(*range(16), recap=Recap(tallies=tallies))
    assert len({award.title for award in awards_of(lobby.party.cup).values()}) == 32
