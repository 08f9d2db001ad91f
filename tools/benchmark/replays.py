"""The size of a replay, and how quickly one is verified and sought in."""

import time
from collections.abc import Iterator
from random import Random

from p2p_arena.games.registry import GAMES
from p2p_arena.games.settings import Chosen
from p2p_arena.replay.playback import Playback
from p2p_arena.replay.replay import read_replay, verify
from p2p_arena.sim.core import TICK_SECONDS, to_ticks
from p2p_arena.sim.world import World
from p2p_arena.store.home import home
from tools.benchmark.timing import least_seconds
from tools.harness.figures import Row
from tools.harness.recordings import mashed, recorded
from tools.release.golden import record

MINUTE = to_ticks(60)
ENDLESS_TANKS: Chosen = {"lives": 99, "minutes": 0, "teams": True}
SEEKS = 300


def tank_fight(players: int, minutes: int) -> bytes:
    """Each player changes keys every 12 ticks, and nobody wins before the last tick."""
    data = recorded(*mashed("tanks", players, minutes * MINUTE, ENDLESS_TANKS))
    replay = read_replay(data)
    if Playback(replay).world_at(replay.tape.ticks - 1).over:
        raise RuntimeError("the fight ended early, so its last ticks would cost nothing")
    return data


def half_an_hour(game: str) -> list[bytes]:
    """Whole matches of bots in every seat. One that was over would cost nothing to play on."""
    matches, ticks = list[bytes](), 0
    while ticks < 30 * MINUTE:
        path, seed = home() / f"{game}-{len(matches)}.replay", f"--seed={len(matches)}"
        record(game, path, [f"--bots={GAMES[game].max_seats}", "--local=0", seed])
        matches.append(path.read_bytes())
        ticks += read_replay(matches[-1]).tape.ticks
    return matches


def seconds_to_verify(data: bytes) -> float:
    def load_and_verify() -> None:
        if not isinstance(verify(read_replay(data)), World):
            raise RuntimeError("the replay does not verify")

    return least_seconds(load_and_verify)


def slowest_seek(data: bytes) -> float:
    playback, random, times = Playback(read_replay(data)), Random(1), []
    for _ in range(SEEKS):
        began = time.thread_time()
        playback.world_at(random.randint(0, playback.last_tick))
        times.append(time.thread_time() - began)
    return max(times)


def measure() -> Iterator[Row]:
    short, long = (seconds_to_verify(tank_fight(8, minutes)) for minutes in (3, 30))
    speed = 30 * 60 / long
    figure = "loading and verifying a 30-minute, 8-player replay"
    yield Row(figure, f"{long:.3f} s: {speed:,.0f} times real time", "5,000 times", speed >= 5000)
    ratio = long / short
    yield Row(
        "the same against a 3-minute one", f"{ratio:.1f} times the time", "12 times", ratio <= 12
    )

    for game in (game for game in GAMES.values() if game.max_seats):
        matches = half_an_hour(game.name)
        played = sum(read_replay(data).tape.ticks for data in matches) * TICK_SECONDS
        speed = played / sum(map(seconds_to_verify, matches))
        figure = f"the same for 30 minutes of {game.title}, {game.max_seats} bots"
        yield Row(figure, f"{speed:,.0f} times real time", "5,000 times", speed >= 5000)

    size = len(tank_fight(4, 10)) / 4 / 10
    figure = "replay size, 4 players, each input changing every 12 ticks"
    yield Row(figure, f"{size:.0f} bytes a player-minute", "1,000", size <= 1000)

    hours = {"tanks": tank_fight(8, 60)}
    for name, game in GAMES.items():
        hours[name] = hours.get(name) or recorded(*mashed(name, game.max_seats, 60 * MINUTE))
    slowest = max(map(slowest_seek, hours.values())) * 1000
    figure = f"the slowest of {SEEKS} seeks in a one-hour replay of each game"
    yield Row(figure, f"{slowest:.1f} ms", "16 ms", slowest < 16)
