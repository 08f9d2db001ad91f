from statistics import median

import pytest

from tools.harness.chi_square import chi_square_tail, p_of_fit, p_of_uniform
from tools.trials.roulette import (
    HEALTHS,
    LEAST_P,
    NAMES,
    RAFFLES,
    chances,
    raffle,
    raffle_ps,
    tally,
)


@pytest.mark.sampled
@pytest.mark.parametrize("health", HEALTHS)
@pytest.mark.parametrize("names", NAMES)
def test_wins_are_uniform_by_list_position(names, health):
    assert p_of_uniform(tally(names, health, range(3000)).wins) > LEAST_P


@pytest.mark.sampled
@pytest.mark.parametrize("title", RAFFLES)
def test_each_prize_fits_the_tickets(title):
    tickets, winners = RAFFLES[title]
    assert min(raffle_ps(tickets, winners, range(600 if sum(tickets) < 200 else 300))) > LEAST_P


def test_fit_tells_tickets_from_equal_chances():
    (wins,) = raffle((10, 1, 3), 1, range(600))
    assert p_of_fit(wins, (10, 1, 3)) > LEAST_P > p_of_uniform(wins)
    assert chances((2, 1, 1), 1) == pytest.approx([1 / 3] * 3)


def test_wins_are_not_uniform_without_the_shuffle_and_the_offset():
    assert p_of_uniform(tally(3, 1, range(3000), shuffled=False).wins) < LEAST_P


@pytest.mark.parametrize(("freedom", "value"), [(1, 3.841), (2, 5.991), (7, 14.067), (19, 30.144)])
def test_chi_square_tail_agrees_with_the_tables(freedom, value):
    assert chi_square_tail(value, freedom) == pytest.approx(0.05, abs=0.0001)


def test_twenty_names_take_about_half_a_minute_and_two_a_few_seconds():
    assert 25 < median(tally(20, 3, range(100)).seconds) < 35
    assert 4 < median(tally(2, 3, range(100)).seconds) < 10
    assert min(tally(2, 1, range(100)).seconds) > 1.5
