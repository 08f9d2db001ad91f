import pytest
from hypothesis import given
from hypothesis import strategies as st

from p2p_arena.sim.core import MAX_TICKS
from p2p_arena.sim.tape import Tape, TapeError

words = st.sampled_from([0, 0, 0, 1, 2]) | st.integers(0, 2**32 - 1)
tables = st.integers(0, 8).flatmap(
    lambda seats: st.lists(st.lists(words, min_size=seats, max_size=seats), min_size=2, max_size=60)
)


def tape_of(rows):
    tape = Tape(len(rows[0]))
    for row in rows:
        tape.append(row)
    return tape


@given(tables, st.data())
def test_rows_survive_packing_in_two_pieces(rows, data):
    tape, copy = tape_of(rows), Tape(len(rows[0]))
    middle = data.draw(st.integers(1, len(rows) - 1))
    copy.unpack(middle, tape.pack(0, middle))
    copy.unpack(len(rows) - middle, tape.pack(middle, len(rows)))
    assert [list(copy.row(tick + 1)) for tick in range(copy.ticks)] == rows


def test_a_change_of_keys_takes_two_bytes_and_held_keys_take_none():
    tape = tape_of([[0, 0]] * 5 + [[0, 3]] * 500)
    assert tape.pack(0, 505) == bytes([5 * 8 + 1, 3])


@given(st.binary(max_size=30), st.integers(1, 20))
def test_garbage_adds_all_its_rows_or_none(garbage, ticks):
    tape = tape_of([[1, 2]])
    try:
        tape.unpack(ticks, garbage)
    except TapeError:
        ticks = 0
    assert tape.ticks == 1 + ticks
    assert len(tape.rows(0, 99)) == 2 * tape.ticks


@pytest.mark.parametrize("packed", [b"\x02\x01", b"\x18\x01", b"\x00", b"\x00\xff\xff\xff\xff\x7f"])
def test_change_for_no_such_seat_or_tick_is_refused(packed):
    with pytest.raises(TapeError, match="do not fit"):
        Tape(2).unpack(3, packed)


def test_match_past_twelve_hours_is_refused():
    with pytest.raises(TapeError, match="12 hours"):
        Tape(2).unpack(MAX_TICKS + 1, b"")
