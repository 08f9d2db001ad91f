"""Swept collisions against a dense walk along the same path, in floating point."""

import math

from hypothesis import given, settings
from hypothesis import strategies as st

from p2p_arena.sim.core import ONE, lib

SLACK = 0.02
STEPS = 400


def fixed(low, high):
    return st.integers(low * ONE, high * ONE)


points = st.tuples(fixed(-60, 60), fixed(-60, 60))
moves = st.tuples(fixed(-200, 200), fixed(-200, 200))


def check(time, gap_at):
    """`gap_at` gives the true distance between the two shapes at a fraction of the move."""
    end = 1 if time == lib.ARENA_MISS else time / ONE
    if time != lib.ARENA_MISS:
        assert gap_at(end) < SLACK
    if end > 0:
        assert min(gap_at(end * step / STEPS) for step in range(STEPS + 1)) > -SLACK


@settings(max_examples=400)
@given(points, moves, fixed(1, 40))
def test_point_stops_where_it_first_touches_a_circle(start, move, radius):
    def gap_at(fraction):
        return (
            math.hypot(*(s + m * fraction for s, m in zip(start, move, strict=True))) - radius
        ) / ONE

    check(lib.arena_sweep_circle(start, move, (0, 0), radius), gap_at)


@settings(max_examples=400)
@given(points, moves, fixed(1, 20), st.tuples(fixed(0, 40), fixed(0, 40)))
def test_circle_stops_where_it_first_touches_a_box(start, move, radius, half):
    def gap_at(fraction):
        axes = zip(start, move, half, strict=True)
        return (math.hypot(*(max(0, abs(s + m * fraction) - h) for s, m, h in axes)) - radius) / ONE

    check(lib.arena_sweep_box(start, move, radius, ((0, 0), half)), gap_at)


def test_thin_box_stops_a_circle_that_would_jump_it():
    time = lib.arena_sweep_box((-500 * ONE, 0), (1000 * ONE, 0), ONE, ((0, 0), (0, ONE)))
    assert time == 499 * ONE // 1000
