from p2p_arena.lockstep.latch import Latch
from p2p_arena.lockstep.sealing import Sealer

BOTH = [0, 1]


def sealer(policy):
    return Sealer(policy, tap_bits=0b11, sealed=0, row=[0, 0])


def seal_up_to(sealing, local_tick):
    rows = []
    while sealing.can_seal(BOTH, local_tick):
        rows.append(sealing.seal())
    return rows


def test_tap_between_two_ticks_lasts_one_tick_and_a_level_does_not_latch():
    latch = Latch(tap_bits=0b01)
    latch.put(0b11)
    latch.put(0)
    assert [latch.take(), latch.take()] == [0b01, 0]


def test_tick_is_not_sealed_before_its_time():
    sealing = sealer("wait")
    for seat in BOTH:
        sealing.offer(seat, 1, 1)
    assert seal_up_to(sealing, 0) == []
    assert seal_up_to(sealing, 1) == [[1, 1]]


def test_wait_seals_nothing_without_everybody():
    sealing = sealer("wait")
    sealing.offer(0, 15, 1)
    assert seal_up_to(sealing, 15) == []
    sealing.offer(1, 2, 2)
    assert seal_up_to(sealing, 15) == [[0, 0], [0, 2]]


def test_carry_on_waits_six_ticks_then_makes_them_up_with_the_held_keys():
    sealing = sealer("carry_on")
    sealing.offer(0, 15, 0)
    sealing.offer(1, 1, 2)
    assert seal_up_to(sealing, 7) == [[0, 2]]
    assert seal_up_to(sealing, 8) == [[0, 2]] * 7
    assert seal_up_to(sealing, 9) == [[0, 2]]


def test_late_tap_lands_on_the_next_tick_and_an_input_on_time_is_waited_for_again():
    sealing = sealer("carry_on")
    sealing.offer(0, 15, 0)
    assert len(seal_up_to(sealing, 7)) == 7
    assert not sealing.offer(1, 2, 1)
    assert not sealing.offer(1, 3, 0)
    assert seal_up_to(sealing, 9) == [[0, 1], [0, 0]]
    assert sealing.offer(1, 10, 0)
    assert len(seal_up_to(sealing, 12)) == 1


def test_input_from_too_far_ahead_is_ignored():
    assert not sealer("wait").offer(0, 31, 1)
