"""Real processes in network namespaces, on a bad cable: how long screens freeze and ticks wait."""

import json
import sys
import time
from collections.abc import Callable, Iterator
from itertools import pairwise
from tempfile import TemporaryDirectory
from typing import NamedTuple, TypeAlias

from p2p_arena.sim.core import TICK_SECONDS, TICKS_PER_SECOND, Seconds, Tick
from tools.benchmark.timing import percentile
from tools.harness import namespaces, odd_peers
from tools.harness.drills import EIGHT_SEATS
from tools.harness.figures import Row
from tools.harness.namespaces import Switch
from tools.harness.processes import Party, agreed_ending

SECONDS = 60
FIRST_TICK: Tick = 240
FREEZE_GOAL_MS, LATENESS_GOAL_MS = 50, 150

Trouble: TypeAlias = Callable[[Switch, int, Seconds], None]


class Delays(NamedTuple):
    """Over every peer, in milliseconds."""

    longest_freeze: float
    lateness: list[float]
    """Of each sealed tick, against the earliest that any came to that peer."""


def no_loss(switch: Switch, machine: int, seconds: Seconds) -> None:
    time.sleep(seconds)


def lose_a_tenth(switch: Switch, machine: int, seconds: Seconds) -> None:
    switch.drop(machine, 10)
    time.sleep(seconds)
    switch.mend()


def black_out(switch: Switch, machine: int, seconds: Seconds) -> None:
    for _ in range(round(seconds / 5)):
        switch.drop(machine)
        time.sleep(0.3)
        switch.mend()
        time.sleep(4.65)


def play(players: int, machine: int, trouble: Trouble, seconds: int = SECONDS) -> Delays:
    """Machine 0 is the host's."""
    timed = [*odd_peers.COMMAND, "timed"]
    last = FIRST_TICK + seconds * TICKS_PER_SECOND
    with Switch(players) as switch, TemporaryDirectory() as folder, Party(folder) as party:
        options = [*EIGHT_SEATS, "--players", players, "--ticks", last + 120]
        peers = [party.host(*options, command=timed, **switch.on(0))]
        peers += [party.join(f"Peer {n}", command=timed, **switch.on(n)) for n in range(1, players)]
        peers[0].wait_for_tick(FIRST_TICK)
        trouble(switch, machine, seconds)
        agreed_ending(peers)
        freezes, lateness = [], []
        for peer in peers:
            shown, sealed = json.loads(
                (party.folder / peer.name / odd_peers.TIMES_FILE).read_text()
            )
            times = [at for tick, at in shown if FIRST_TICK <= tick <= last]
            freezes.append(max(after - before for before, after in pairwise(times)))
            offsets = [
                at - tick * TICK_SECONDS
                for (before, _), (through, at) in pairwise(sealed)
                for tick in range(before + 1, through + 1)
                if FIRST_TICK <= tick <= last
            ]
            earliest = min(offsets)
            lateness += [1000 * (offset - earliest) for offset in offsets]
    return Delays(1000 * max(freezes), lateness)


def measure() -> Iterator[Row]:
    if not namespaces.available():
        sys.exit("Losing packets needs root on Linux, with iproute2 and nftables.")
    for players in (2, 8):
        for what, trouble in [
            ("10% loss", lose_a_tenth),
            ("a 300 ms blackout every 5 s", black_out),
        ]:
            guest, host = (play(players, machine, trouble) for machine in (1, 0))
            yield Row(
                f"the longest freeze, {players} players, {what}",
                f"{guest.longest_freeze:.0f} ms on a guest's link; "
                f"{host.longest_freeze:.0f} ms on the host's",
                f"{FREEZE_GOAL_MS} ms",
                max(guest.longest_freeze, host.longest_freeze) <= FREEZE_GOAL_MS,
            )
            if trouble is lose_a_tenth:
                yield Row(
                    f"how late a sealed tick comes, {players} players, {what}",
                    f"{_spread(guest)} on a guest's link; {_spread(host)} on the host's",
                    f"{LATENESS_GOAL_MS} ms",
                    max(guest.lateness + host.lateness) < LATENESS_GOAL_MS,
                )
    calm = play(8, 0, no_loss)
    measured = f"a freeze of {calm.longest_freeze:.0f} ms; late by {_spread(calm)}"
    yield Row("the machine's own part of those: 8 players, no loss", measured, "none", True)


def _spread(delays: Delays) -> str:
    return f"at most {max(delays.lateness):.0f} ms (p99 {percentile(delays.lateness, 0.99):.0f})"
