import pytest

from p2p_arena.games.tanks.view import TanksKey
from p2p_arena.replay.replay import verify
from p2p_arena.store.replays import load_replay
from tests.rigs.tanks import GAME


@pytest.mark.slow
def test_two_players_at_one_keyboard_fight_to_the_end(windows, tmp_path):
    record = tmp_path / "duel.replay"
    settings = ["--set=map=empty", "--set=lives=1", "--set=magazine=9", "--seed=1"]
    window = windows("pair", "play", "tanks", "--local=2", f"--record={record}", *settings)
    window.reach("Match")
    # One sprays in circles while the other reverses round the world, so they meet at any timing.
    window.hold("w", "a", "space", "Down", "Return")
    window.reach("Result")
    window.close()

    replay = load_replay(record)
    assert list(replay.tape.row(replay.tape.ticks)) == [
        TanksKey.FORWARD | TanksKey.LEFT | TanksKey.FIRE,
        TanksKey.BACK | TanksKey.FIRE,
    ]
    tanks = GAME.view(verify(replay)).tanks
    assert all(tank.shots for tank in tanks)
    assert any(tank.kills for tank in tanks)
