"""What sixteen seats cost: replays, bots, and sixteen peers on links that lose packets."""

import subprocess
from collections.abc import Iterator

from p2p_arena.games.registry import GAMES
from p2p_arena.replay.replay import read_replay
from p2p_arena.sim.core import MAX_SEATS, TICK_SECONDS, TICKS_PER_SECOND
from tools.benchmark.beside import run_in
from tools.benchmark.replays import MINUTE, seconds_to_verify
from tools.environment import ROOT
from tools.harness.figures import Row
from tools.harness.namespaces import Switch
from tools.harness.recordings import mashed, recorded
from tools.release.golden import FOLDER
from tools.trials.party_modes import ARMS, thinking_row

_PLAY = """
import json
from tools.benchmark import network
print(json.dumps(network.play({}, "tanks-frenzy", dict(minutes=60))._asdict()))
"""
_LOSE_ONE_IN_A_HUNDRED = """
add table inet loss
add chain inet loss arriving { type filter hook input priority 0; }
add rule inet loss arriving numgen random mod 100 < 1 drop
"""


def _on_lossy_links(peers: int) -> tuple[float, float]:
    """Ticks a second, and kB of payload a second. They share a loopback of their own."""
    with Switch(1) as switch:
        prefix = switch.on(0)["prefix"]
        nft = [*prefix, "nft", "-f", "-"]
        subprocess.run(nft, input=_LOSE_ONE_IN_A_HUNDRED, text=True, check=True)
        change = run_in(ROOT, _PLAY.format(peers), prefix)
    return change["tick"] / change["at"], change["payload"] / change["at"] / 1000


def measure() -> Iterator[Row]:
    for game in map(GAMES.__getitem__, ARMS):
        data = (FOLDER / f"{game.name}-v{game.rules_version}-sixteen.replay").read_bytes()
        speed = read_replay(data).tape.ticks * TICK_SECONDS / seconds_to_verify(data)
        figure = f"loading and verifying {game.title}"
        yield Row(figure, f"{speed:,.0f} times real time", "5,000 times", speed >= 5000)
        row = thinking_row(game.name, range(2))
        yield row._replace(figure=f"{row.figure}, in {game.title}")
    size = len(recorded(*mashed("tanks-frenzy", MAX_SEATS, 2 * MINUTE))) / MAX_SEATS / 2
    figure = "replay size, each input changing every 12 ticks"
    yield Row(figure, f"{size:.0f} bytes a player-minute", "1,000", size <= 1000)
    (_, of_eight), (pace, payload) = map(_on_lossy_links, (8, MAX_SEATS))
    figure = "16 peers in Frenzy, with 1% loss on every link"
    yield Row(figure, f"{pace:.1f} ticks a second", "60", round(pace) >= TICKS_PER_SECOND)
    measured = f"{payload:.1f} kB/s, against {of_eight:.1f}: {payload / of_eight:.2f} times"
    yield Row("their payload, against that of 8", measured, "3 times", payload <= 3 * of_eight)
