"""A real party on loopback, hosted by this process: its traffic, and the host's CPU time."""

import time
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Any, NamedTuple
from unittest.mock import patch

from p2p_arena.games.settings import Chosen
from p2p_arena.lan import sockets
from p2p_arena.party.lobby.types import Plan
from p2p_arena.party.roster.requests import SetReady
from p2p_arena.peer.api.commands import CreateParty, Hold
from p2p_arena.peer.credentials.sodium import TAG_BYTES
from p2p_arena.runtime.launch import Options, host_party
from p2p_arena.runtime.runner import Runner
from p2p_arena.sim.core import TICK_SECONDS
from p2p_arena.store.home import home
from p2p_arena.store.profile import Profile
from tools.benchmark.replays import ENDLESS_TANKS
from tools.harness import odd_peers
from tools.harness.figures import Row
from tools.harness.processes import Party, wait_for

SECONDS = 20


class Reading(NamedTuple):
    at: float
    tick: int
    payload: int
    wire: int
    cpu: float


class _Meter:
    """Every message of a party goes to the host or from it. Its payload is what is encrypted."""

    def __init__(self) -> None:
        self.payload = 0
        self._send, self._receive = sockets.send, sockets.receive

    def send(self, socket: Any, data: bytes) -> bool:
        self.payload += len(data) - TAG_BYTES
        return self._send(socket, data)

    def receive(self, socket: Any) -> bytes | None:
        data = self._receive(socket)
        self.payload += len(data) - TAG_BYTES if data else 0
        return data

    def read(self, runner: Runner) -> Reading:
        assert runner.snapshot.frame and runner._thread.ident
        wire = int(Path("/sys/class/net/lo/statistics/tx_bytes").read_text())
        cpu = time.clock_gettime(time.pthread_getcpuclockid(runner._thread.ident))
        return Reading(time.monotonic(), runner.snapshot.frame.sealed.tick, self.payload, wire, cpu)


def play(players: int, game: str = "tanks", settings: Chosen = ENDLESS_TANKS) -> Reading:
    """What changed in 20 s of Tanked!, with the host making snapshots as it does for a window."""
    meter = _Meter()
    found = CreateParty(game, settings, plan=Plan(start_with=players))
    with (
        patch.multiple(sockets, send=meter.send, receive=meter.receive),
        closing(Profile(home())) as profile,
        closing(host_party(found, Options(profile, "Host"))) as runner,
        Party(home() / f"guests-{players}") as party,
    ):
        party.id = wait_for(lambda: runner.snapshot.lobby_id)
        runner.post(SetReady(True))
        mashing = [*odd_peers.COMMAND, "mash"]
        for guest in [party.join(f"Guest {n}", command=mashing) for n in range(1, players)]:
            guest.wait_for_tick(240)
        before = meter.read(runner)
        for change in range(SECONDS * 5):
            runner.post(Hold(0, odd_peers.mashed_word(0, change * 12)))
            time.sleep(12 * TICK_SECONDS)
        after = meter.read(runner)
    return Reading._make(late - early for late, early in zip(after, before, strict=True))


def measure() -> Iterator[Row]:
    for players, goal in [(2, 2.5), (8, 18)]:
        change = play(players)
        payload, wire = change.payload / change.at / 1000, change.wire / change.at / 1000
        figure = f"payload of a whole party of {players}, hashes on every tick"
        measured = (
            f"{payload:.2f} kB/s ({wire:.0f} kB/s on the wire, with encryption, headers and ACKs)"
        )
        yield Row(figure, measured, f"{goal} kB/s", payload <= goal)
    cpu = change.cpu / change.tick * 1000
    yield Row(
        "the host's peer thread, 8 players", f"{cpu:.2f} ms of CPU a tick", "1.5 ms", cpu <= 1.5
    )
