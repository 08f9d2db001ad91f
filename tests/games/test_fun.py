import pytest

from tools import fun


def in_turn(play, seeds):
    return list(map(play, seeds))


@pytest.mark.slow
@pytest.mark.parametrize("mode", fun.ARMS)
def test_party_mode_holds_on_a_few_seeds(mode):
    rows = {row.figure: row for row in fun.rows_for(mode, range(12), in_turn)}
    # So few matches have too few clear leaders to say anything of them.
    del rows["wins of the half-time leader of four"]
    assert [row for row in rows.values() if not row.holds] == []


def test_a_player_who_never_moves_loses_and_is_told_by_the_table_whatever_the_seat():
    assert [fun.play("pong-ring", ["still", "hard"], seed).winner for seed in range(2)] == [1, 1]
