"""The core's arithmetic against exact arithmetic."""

import math
from collections import Counter
from fractions import Fraction

from hypothesis import example, given
from hypothesis import strategies as st

from p2p_arena.sim.core import ONE, TURN, ffi, lib

LIMIT = 2**31 - 1
words = st.integers(-(2**31), LIMIT)


def saturated(exact):
    return max(-LIMIT, min(LIMIT, math.trunc(exact)))


@given(words, words)
@example(-(2**31), -(2**31))
def test_product_is_exact_but_for_rounding_toward_zero(a, b):
    assert lib.arena_mul(a, b) == saturated(Fraction(a * b, ONE))


@given(words, words.filter(bool))
@example(-(2**31), -1)
def test_quotient_is_exact_but_for_rounding_toward_zero(a, b):
    assert lib.arena_div(a, b) == saturated(Fraction(a * ONE, b))


def test_dividing_by_zero_saturates():
    assert [lib.arena_div(a, 0) for a in (-5, 0, 5)] == [-LIMIT, 0, LIMIT]


@given(words, words)
def test_sums_and_differences_saturate(a, b):
    assert lib.arena_add((a, b), (b, b)).x == saturated(a + b)
    assert lib.arena_sub((a, b), (b, a)).y == saturated(b - a)
    assert lib.arena_abs(a) == saturated(abs(a))


@given(st.integers(0, 2**64 - 1))
@example(2**64 - 1)
@example((2**32 - 1) ** 2 - 1)
def test_square_root_is_exact(value):
    assert lib.arena_isqrt(value) == math.isqrt(value)


@given(words, words)
def test_length_is_exact(x, y):
    assert lib.arena_length((x, y)) == saturated(math.isqrt(x * x + y * y))


def test_sine_and_cosine_are_within_one_step_at_every_angle():
    for angle in range(TURN):
        radians = angle * math.tau / TURN
        assert abs(lib.arena_sin(angle) - math.sin(radians) * ONE) <= 0.51
        assert abs(lib.arena_cos(angle) - math.cos(radians) * ONE) <= 0.51


@given(st.integers(-(2**30), 2**30))
def test_symmetries_of_the_circle_are_exact(angle):
    assert lib.arena_sin(-angle) == -lib.arena_sin(angle) == lib.arena_sin(angle + TURN // 2)
    assert lib.arena_cos(angle) == lib.arena_cos(-angle) == lib.arena_sin(angle + TURN // 4)


def test_generator_gives_the_published_splitmix64_sequence():
    random = ffi.new("ArenaRandom *")
    published = [0xE220A8397B1DCDAF, 0x6E789E6AA1B965F4, 0x06C45D188009454F]
    assert [lib.arena_random(random) for _ in published] == [value >> 32 for value in published]


def test_random_range_is_even_and_includes_both_ends():
    random = ffi.new("ArenaRandom *", [7, 0])
    counts = Counter(lib.arena_random_between(random, -2, 3) for _ in range(60_000))
    assert sorted(counts) == [-2, -1, 0, 1, 2, 3]
    assert all(abs(count - 10_000) < 400 for count in counts.values())


@given(st.lists(st.integers(0, 2**32 - 1), min_size=1, max_size=40), st.data())
def test_any_flipped_bit_changes_the_hash_and_trailing_zeros_do_not(state, data):
    flipped = state.copy()
    flipped[data.draw(st.integers(0, len(state) - 1))] ^= 1 << data.draw(st.integers(0, 31))
    assert lib.arena_hash(state, len(state)) != lib.arena_hash(flipped, len(state))
    assert lib.arena_hash(state, len(state)) == lib.arena_hash([*state, 0, 0], len(state) + 2)
