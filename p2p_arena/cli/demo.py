"""The `demo` command: real processes on loopback find each other and play."""

import json
import os
import subprocess
import sys
import time
from dataclasses import replace
from queue import Empty, SimpleQueue
from threading import Thread
from typing import Annotated, Any

from typer import Option

from p2p_arena.cli import options as shared
from p2p_arena.cli.events import status_of
from p2p_arena.cli.output import CommandError, Exit, Output
from p2p_arena.cli.party import player, show
from p2p_arena.lan.addresses import INTERFACE_VARIABLE, LOOPBACK, choose_interfaces
from p2p_arena.party.lobby.types import Plan
from p2p_arena.party.values import MAX_PEERS
from p2p_arena.peer.api.commands import CreateParty
from p2p_arena.runtime.launch import host_party
from p2p_arena.sim.core import MAX_TICKS, TICKS_PER_SECOND, to_ticks
from p2p_arena.store.home import HOME_VARIABLE, home

TASTER_TICKS = to_ticks(15)
"""How long a headless demo lasts when nothing is set."""
START_TIMEOUT_SECONDS = 20

Event = dict[str, Any]


def demo(
    game: shared.GameName = "pong",
    peers: Annotated[int, Option(min=2, max=MAX_PEERS, help="How many processes play.")] = 2,
    assignments: shared.Assignments = None,
    seed: shared.Seed = None,
    ticks: shared.Ticks = None,
    headless: shared.Headless = False,
    inject: shared.Inject = None,
    interface: shared.Interface = None,
    as_json: shared.Json = False,
) -> None:
    """Start a party of real processes on this machine. With a window, you are its host."""
    ticks = ticks or (TASTER_TICKS if headless and not assignments else MAX_TICKS)
    found = shared.party_to_create(
        shared.game_named(game, assignments), assignments, 0, 1, Plan(peers, seed, ticks)
    )
    address = choose_interfaces(interface or os.environ.get(INTERFACE_VARIABLE) or LOOPBACK).bind
    shared.flip_from(inject, shared.game_named(game, assignments))
    crowd = _Crowd(address, [] if inject is None else ["--inject-desync", inject])
    try:
        if headless:
            _narrate(crowd, found, Output(as_json))
        else:
            _take_part(crowd, found, address, as_json=as_json)
    finally:
        crowd.stop()


class _Crowd:
    """Headless peers, with a folder of their own so that the player's profile stays as it is."""

    def __init__(self, address: str, for_the_last: list[str]) -> None:
        self._for_the_last = for_the_last
        self._environment = os.environ | {
            HOME_VARIABLE: str(home() / "demo"),
            INTERFACE_VARIABLE: address,
        }
        self._processes: list[subprocess.Popen[str]] = []
        self._events: SimpleQueue[tuple[str, Event | None]] = SimpleQueue()

    def start(self, number: int, arguments: list[str]) -> None:
        name = f"Peer {number}"
        command = [sys.executable, "-m", "p2p_arena", *arguments]
        process = subprocess.Popen(
            [*command, "--headless", "--json", "--name", name],
            env=self._environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
        )
        self._processes.append(process)
        Thread(target=self._read, args=(name, process), daemon=True).start()

    def join(self, lobby_id: str, peers: int) -> None:
        for number in range(2, peers + 1):
            self.start(number, ["join", lobby_id, *(self._for_the_last if number == peers else [])])

    def next_event(self) -> tuple[str, Event | None]:
        """None when that peer's process has ended."""
        while True:
            try:
                return self._events.get(timeout=0.25)
            except Empty:
                continue

    def stop(self) -> None:
        for process in self._processes:
            process.terminate()
        for process in self._processes:
            try:
                process.wait(5)
            except subprocess.TimeoutExpired:
                process.kill()

    def _read(self, name: str, process: subprocess.Popen[str]) -> None:
        try:
            with process:
                for line in process.stdout or ():
                    self._events.put((name, json.loads(line)))
        finally:
            self._events.put((name, None))


def _take_part(crowd: _Crowd, found: CreateParty, address: str, *, as_json: bool) -> None:
    with player(None, 1, None, headless=False, as_json=as_json) as own:
        options = replace(own, interface=address)
        runner = host_party(found, options)
        deadline = time.monotonic() + START_TIMEOUT_SECONDS
        while runner.snapshot.status == "starting" and time.monotonic() < deadline:
            time.sleep(0.01)
        crowd.join(runner.snapshot.lobby_id, found.plan.start_with)
        show(options, runner)


def _narrate(crowd: _Crowd, found: CreateParty, output: Output) -> None:
    plan = found.plan
    arguments = ["host", *shared.arguments_for(found.game), f"--players={plan.start_with}"]
    arguments += [f"--ticks={plan.last_tick}"]
    arguments += [f"--set={name}={value}" for name, value in found.settings.items()]
    arguments += [] if plan.seed is None else [f"--seed={plan.seed}"]
    crowd.start(1, arguments)
    endings: dict[str, list[object]] = {}
    running, joined = plan.start_with, False
    while running:
        name, event = crowd.next_event()
        if event is None:
            running -= 1
            if name not in endings:
                raise CommandError(Exit.NO_PARTY, "lost", f"{name} stopped before the match ended.")
            continue
        kind = event.pop("event")
        if kind == "error":
            raise CommandError(
                status_of(event["code"]), event["code"], f"{name}: {event['message']}"
            )
        text = _describe(kind, event)
        output.event(kind, text and f"{name}: {text}", **event, peer=name)
        if kind == "lobby" and not joined:
            joined = True
            crowd.join(event["id"], plan.start_with)
        elif kind == "ended":
            endings[name] = [event["tick"], event["hash"]]
        elif kind == "champion":
            endings.setdefault(name, []).append(event["standings"])
    if len(set(map(str, endings.values()))) > 1:
        raise CommandError(Exit.CHECK_FAILED, "desync", f"The peers ended differently: {endings}.")
    output.say(f"All {plan.start_with} peers ended on the same tick with the same hash.")


def _describe(kind: str, event: Event) -> str | None:
    match kind:
        case "lobby":
            return f"in lobby {event['id']} at {event['address']}"
        case "started":
            return f"playing {event['game']}: {', '.join(event['names'])}"
        case "tick" if event["tick"] % (5 * TICKS_PER_SECOND) == 0:
            return f"tick {event['tick']}, hash {event['hash']}"
        case "desync":
            return f"desync at tick {event['tick']}, explained in {event['bundle']}"
        case "ended":
            return f"ended at tick {event['tick']}, hash {event['hash']}, replay {event['replay']}"
        case "champion":
            return f"the cup is won by {', '.join(event['winners'])}"
    return None
