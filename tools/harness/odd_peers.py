"""The real command, with one odd behaviour: `python -m tools.harness.odd_peers WAY ARGS`."""

import atexit
import json
import math
import sys
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import count
from random import Random

from p2p_arena.cli.main import main
from p2p_arena.lockstep import transfer
from p2p_arena.lockstep.messages import Echo, Input
from p2p_arena.party.lobby.requests import Say
from p2p_arena.party.roster.requests import SetReady
from p2p_arena.party.values import Door
from p2p_arena.peer.api.commands import ContinueAlone, CreateParty, Hold, Identity
from p2p_arena.peer.api.effects import Effect
from p2p_arena.peer.api.events import Entered, PeerEvent, SecondSealed
from p2p_arena.peer.api.snapshot import Snapshot
from p2p_arena.peer.credentials.connections import Connection
from p2p_arena.peer.credentials.sodium import TAG_BYTES, Cipher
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
CHAT_LINE = "The cake is behind the piano"


def flood() -> None:
    """From tick 120, it sends 300 messages a tick."""
    submit = Guest.submit

    def submit_and_flood(self: Guest, message: Input, now: Seconds) -> None:
        submit(self, message, now)
        for _ in range(300 * (message.tick >= 120)):
            self.link.send(Echo(0))

    Guest.submit = submit_and_flood  # type: ignore[method-assign]


def chatting() -> None:
    """It says one line when it enters the lobby, and deflates nothing, which would hide names."""
    transfer.DEFLATE_LEVEL = 0
    events = Runner.events

    def events_and_chat(self: Runner) -> Iterator[PeerEvent]:
        for event in events(self):
            if isinstance(event, Entered):
                self.post(Say(CHAT_LINE))
            yield event

    Runner.events = events_and_chat  # type: ignore[method-assign]


def continuing() -> None:
    """Its player chooses "Continue without them" once it has had no host for 3 s."""
    advance, live_at = Peer.advance, [math.inf]

    def advance_and_choose(self: Peer, now: Seconds) -> list[Effect]:
        effects = advance(self, now)
        if self.live:
            live_at[0] = now
        elif now - live_at[0] > 3:
            live_at[0] = math.inf
            effects += self.command(ContinueAlone(), now)
        return effects

    Peer.advance = advance_and_choose  # type: ignore[method-assign]


def unencrypted() -> None:
    """It chats with the cipher taken out, which shows what a listener would otherwise find."""
    chatting()

    def encrypt(self: Cipher, number: int, plain: bytes) -> bytes:
        return plain + bytes(TAG_BYTES)

    def decrypt(self: Cipher, number: int, encrypted: bytes) -> bytes:
        return encrypted[:-TAG_BYTES]

    Cipher.encrypt, Cipher.decrypt = encrypt, decrypt  # type: ignore[method-assign]


def tampered() -> None:
    """One frame in 100 is changed after it was encrypted, in each of four ways in turn."""
    send, frames = Connection.send, count(1)
    last: dict[Connection, bytes] = {}

    def send_tampered(self: Connection, frame: bytes, transmit: Callable[[bytes], bool]) -> None:
        def meddle(data: bytes) -> bool:
            turn, rest = divmod(next(frames), 100)
            before, last[self] = last.get(self, b""), data
            if rest:
                return transmit(data)
            print("tampered", file=sys.stderr)
            anothers = next((old for key, old in last.items() if key is not self), b"")
            return transmit(
                [bytes([data[0] ^ 1]) + data[1:], data[:-1], before, anothers][turn % 4]
            )

        send(self, frame, meddle)

    Connection.send = send_tampered  # type: ignore[method-assign]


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
    ways = [flood, chatting, continuing, unencrypted, tampered, mash, timed, half_an_hour_in]
    {way.__name__.replace("_", "-"): way for way in ways}[sys.argv.pop(1)]()
    main()
