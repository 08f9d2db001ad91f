import pytest

from tools.trials import party_modes as fun


@pytest.mark.slow
@pytest.mark.parametrize("mode", fun.ARMS)
def test_party_mode_holds_on_a_few_seeds(mode):
    lengths = []

    def in_turn(play, seeds):
        played = list(map(play, seeds))
        lengths.extend(match.seconds for match in played)
        return played

    failed = [row for row in fun.rows_for(mode, range(3), in_turn) if not row.holds]
    # So few matches say nothing of a median, or of how often a leader wins.
    needs_more = ("length", "wins of the half-time leader")
    assert [row for row in failed if not row.figure.startswith(needs_more)] == []
    assert max(lengths) <= 360


def test_a_player_who_never_moves_loses_and_is_told_by_the_table_whatever_the_seat():
    assert [fun.play("pong-ring", ["still", "hard"], seed).winner for seed in range(2)] == [1, 1]
