"""The goals that the trials of several games share."""

from collections import Counter
from collections.abc import Iterable

from p2p_arena.games.settings import Skill
from tools.harness.chi_square import p_of_uniform
from tools.harness.figures import Row

LEAST_SEAT_P = 0.001


def level_row(skill: Skill, against: Skill, fraction: float, least: float) -> Row:
    figure = f"`{skill}` against `{against}`"
    return Row(figure, f"wins {fraction:.1%}", f"{least:.0%} or more", fraction >= least)


def seat_row(figure: str, seats: int, winners: Iterable[int | None]) -> Row:
    """It is missed when there are so few wins that one seat could have had all, and passed."""
    counted, goal = Counter(winners), f"p over {LEAST_SEAT_P}"
    wins = [counted[seat] for seat in range(seats)]
    if not any(wins) or p_of_uniform([sum(wins), *[0] * (seats - 1)]) > LEAST_SEAT_P:
        return Row(figure, f"{sum(wins)} wins are too few to tell", goal, False)
    p = p_of_uniform(wins)
    measured = f"{':'.join(map(str, wins))} and {counted[None]} tied, p = {p:.3f}"
    return Row(figure, measured, goal, p > LEAST_SEAT_P)
