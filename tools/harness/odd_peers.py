"""The real command, with one odd behaviour: `python -m tools.harness.odd_peers WAY ARGS`."""

import atexit
import json
import sys
import time
from dataclasses import replace
from random import Random

from p2p_arena.cli.main import main
from p2p_arena.lockstep.messages import Echo, Input
from p2p_arena.party.roster.requests import SetReady
from p2p_arena.party.values import Door
from p2p_arena.peer.api.commands import CreateParty, Hold, Identity
from p2p_arena.peer.api.events import SecondSealed
from p2p_arena.peer.api.snapshot import Snapshot
from p2p_arena.peer.guest import Guest
from p2p_arena.peer.match.bots import Bots
from p2p_arena.peer.peer import Peer
from p2p_arena.runtime import launch
from p2p_arena.runtime.runner import Runner
from p2p_arena.sim.core import TICK_SECONDS, Seconds, Tick
from p2p_arena.sim.world import World
from p2p_arena.store.home import home

COMMAND = [sys.executable, "-m", "tools.harness.odd_peers"]
TIMES_FILE = "times.json"
HALF_AN_HOUR = 108_000
DRIVING_KEYS = 0b1111


def flood() -> None:
    """From tick 120, it sends 300 messages a tick."""
    submit = Guest.submit

    def submit_and_flood(self: Guest, message: Input, now: Seconds) -> None:
        submit(self, message, now)
        for _ in range(300 * (message.tick >= 120)):
            self.link.send(Echo(0))

    Guest.submit = submit_and_flood  # type: ignore[method-assign]


def mashed_word(seat: int, tick: Tick) -> int:
    """It changes every 12 ticks."""
    turn = (tick + 5 * seat) // 12
    return Random(f"{seat}/{turn}").getrandbits(4) << 1 | turn % 2


def mash() -> None:
    def play(self: Bots, seats: list[int], world: World) -> dict[int, int]:
        return {seat: mashed_word(seat, world.tick) for seat in seats}

    Bots.play = play  # type: ignore[method-assign]


def timed() -> None:
    """It mashes keys, makes snapshots as for a window, and notes when each tick is first in one."""
    mash()
    shown: dict[Tick, Seconds] = {}
    sealed: dict[Tick, Seconds] = {}
    snapshot, turn = Peer.snapshot, Runner._turn

    def timed_snapshot(self: Peer, now: Seconds) -> Snapshot:
        made = snapshot(self, now)
        if made.frame:
            shown.setdefault(made.frame.current.tick, time.monotonic())
            sealed.setdefault(made.frame.sealed.tick, time.monotonic())
        return made

    def watched_turn(self: Runner, now: Seconds) -> Seconds:
        self._watched = True
        return turn(self, now)

    Peer.snapshot, Runner._turn = timed_snapshot, watched_turn  # type: ignore[method-assign]
    atexit.register(
        lambda: (home() / TIMES_FILE).write_text(json.dumps([[*shown.items()], [*sealed.items()]]))
    )


def half_an_hour_in() -> None:
    """A host whose own seats have driven about for 30 minutes, played on a clock set back."""

    def aged(
        identity: Identity,
        found: CreateParty,
        door: Door,
        random: Random,
        now: Seconds,
        epoch: Seconds,
    ) -> Peer:
        began = now - HALF_AN_HOUR * TICK_SECONDS
        peer = Peer(replace(identity, unattended=False), found, door, random, began, epoch)
        effects = peer.advance(began) + peer.command(SetReady(True), began)
        keys, turn = Random(1), 0
        while (at := peer.wake_at) < time.perf_counter():
            turn += 1
            if turn % 2 == 0:
                word = keys.randint(0, DRIVING_KEYS)
                effects += peer.command(Hold(turn // 2 % identity.local, word), at)
            effects += peer.advance(at)
        peer.context.effects += [
            effect for effect in effects if not isinstance(effect, SecondSealed)
        ]
        return peer

    launch.Peer = aged  # type: ignore[attr-defined, assignment]


if __name__ == "__main__":
    {"flood": flood, "mash": mash, "timed": timed, "half-an-hour-in": half_an_hour_in}[
        sys.argv.pop(1)
    ]()
    main()
