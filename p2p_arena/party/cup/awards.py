"""An award for everybody in a cup. Each states a count from its matches' events or results."""

from collections import Counter
from typing import NamedTuple

from p2p_arena.party.cup.scoring import place_of, ranking
from p2p_arena.party.cup.types import Cup, CupScore
from p2p_arena.party.values import PlayerKey

_FEWEST_SHOTS = 3


class Award(NamedTuple):
    title: str
    proof: str


class _Kind(NamedTuple):
    title: str
    counts: str
    one: str
    several: str


_KINDS = (
    _Kind("Comeback", "climb", "climbed 1 place", "climbed {} places"),
    _Kind("Own worst enemy", "own goals", "1 own goal", "{} own goals"),
    _Kind("Sharpshooter", "accuracy", "", "{hits} hits from {shots} shots"),
    _Kind("Double trouble", "doubles", "1 double strike", "{} double strikes"),
    _Kind("Terminator", "kills", "1 kill", "{} kills"),
    _Kind("Avenger", "revenges", "got even once", "got even {} times"),
    _Kind("Striker", "goals", "1 goal", "{} goals"),
    _Kind("Brick wall", "returns", "1 ball returned", "{} balls returned"),
    _Kind("Quick draw", "openers", "struck first once", "struck first {} times"),
    _Kind("Last word", "finishers", "struck last once", "struck last {} times"),
    _Kind("Collector", "pickups", "1 pickup", "{} pickups"),
    _Kind("Wrecking ball", "breaks", "1 wall broken", "{} walls broken"),
    _Kind("Poltergeist", "bumps", "bumped 1 ball", "bumped {} balls"),
    _Kind("Trick shot", "ricochets", "1 ricochet", "{} ricochets"),
    _Kind("Trigger happy", "shots", "1 shot fired", "{} shots fired"),
    _Kind("Shell magnet", "hits taken", "took 1 hit", "took {} hits"),
    _Kind("Open door", "goals taken", "let 1 goal in", "let {} goals in"),
)


def awards_of(cup: Cup) -> dict[PlayerKey, Award]:
    """Each goes first to whoever comes nearest to leading in it, and twice only if it must."""
    counts = {score.player.key: _counts(cup, score) for score in ranking(cup)}
    best = {kind: max((own[kind.counts] for own in counts.values()), default=0) for kind in _KINDS}
    claims = [(key, kind) for kind in _KINDS for key, own in counts.items() if own[kind.counts]]
    claims.sort(key=lambda claim: -counts[claim[0]][claim[1].counts] / best[claim[1]])
    given: dict[PlayerKey, _Kind] = {}
    for key, kind in claims:
        if key not in given and kind not in given.values():
            given[key] = kind
    for key, kind in claims:
        given.setdefault(key, kind)
    return {key: _worded(given.get(key), own) for key, own in counts.items()}


def _counts(cup: Cup, score: CupScore) -> Counter[str]:
    counts = Counter(score.tally)
    counts["climb"] = max(0, score.worst_place - place_of(cup, score))
    if counts["shots"] >= _FEWEST_SHOTS and counts["hits"] > 1:
        counts["accuracy"] = 1000 * counts["hits"] // counts["shots"]
    return counts


def _worded(kind: _Kind | None, counts: Counter[str]) -> Award:
    if kind is None:
        played = counts["matches"]
        return Award("Pacifist", "never fired a shot") if played else Award("Loyal fan", "watched")
    count = counts[kind.counts]
    several = kind.several.format(count, hits=counts["hits"], shots=counts["shots"])
    return Award(kind.title, (count == 1 and kind.one) or several)
