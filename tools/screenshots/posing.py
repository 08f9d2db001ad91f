"""A real shell, and posed parties behind it, so that rare states can be looked at too."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any, cast

from msgspec.structs import replace as changed

from p2p_arena.games.registry import GAMES
from p2p_arena.party.entries import Ended
from p2p_arena.party.fold import fold, with_result
from p2p_arena.party.model import (
    Member,
    Party,
    Term,
)
from p2p_arena.party.rules import result_of
from p2p_arena.party.seating import next_lineup, next_seats
from p2p_arena.peer.api.commands import Command
from p2p_arena.peer.api.events import PeerEvent
from p2p_arena.peer.api.snapshot import Snapshot
from p2p_arena.runtime.launch import Options
from p2p_arena.runtime.runner import Runner
from p2p_arena.sim.core import TICK_SECONDS, to_ticks
from p2p_arena.store.profile import Profile
from p2p_arena.ui.games.exhibition import Exhibition
from p2p_arena.ui.screens.library import watch
from p2p_arena.ui.screens.loading import LoadingScreen
from p2p_arena.ui.screens.menu import MenuScreen, name_screen
from p2p_arena.ui.screens.name import GENERALS
from p2p_arena.ui.screens.party import PartyScreen
from p2p_arena.ui.shell import Shell
from p2p_arena.ui.sound import Speaker


class MemoryClipboard:
    text = ""

    def get_clipboard_text(self) -> str:
        return self.text

    def set_clipboard_text(self, text: str) -> None:
        self.text = text


class PosedRunner:
    """Shows whatever snapshot it is given, and keeps the commands that it gets."""

    def __init__(self, party: Party | None, me: int = 0) -> None:
        members = party.members if party else ()
        self.commands: list[Command] = []
        self.events: list[PeerEvent] = []
        self.file: Path | None = Path("posed.replay")
        self.snapshot = Snapshot(
            me=f"{me:012x}",
            phase="live" if party else "joining",
            lobby_id="K7M-2QX",
            addresses=("127.0.0.1:47800",),
            party=party,
            pings={member.id: 3 * index**2 for index, member in enumerate(members) if index},
        )

    def pose(self, **changes: Any) -> None:
        self.snapshot = replace(self.snapshot, **changes)

    def post(self, command: Command) -> None:
        self.commands.append(command)

    def take_events(self) -> list[PeerEvent]:
        events, self.events = self.events, []
        return events

    def replay_of(self, match_id: str) -> Path | None:
        return self.file

    def bundle_of(self, case: object) -> Path | None:
        return self.file

    def close(self) -> None:
        return


def posed_party(game: str, names: list[str], *, local: bool = False) -> Party:
    door = () if local else ("127.0.0.1:47800",)
    members = tuple(
        Member(f"{index:012x}", name, b"", door, 1, ready=index % 3 == 1)
        for index, name in enumerate(names)
    )
    return Party(Term(1, members[0].id, 0), members, game)


def visit(shell: Shell, party: Party | None, me: int = 0) -> PosedRunner:
    runner = PosedRunner(party, me)
    shell.go(PartyScreen(shell, cast(Runner, runner)))
    return runner


def wait(shell: Shell, seconds: float, each_tick: Callable[[], object] = lambda: None) -> None:
    for _ in range(to_ticks(seconds)):
        each_tick()
        shell.update(shell.now + TICK_SECONDS)


class PosedMatch:
    """Bots play it, in the seats of a party's members."""

    def __init__(self, shell: Shell, party: Party, me: int = 0) -> None:
        self.runner = visit(shell, party, me)
        seats = next_seats(party)
        names, lineup = [seat.name for seat in seats], next_lineup(party)
        self.exhibition = Exhibition(party.game, names, 3, party.settings, lineup)
        self.party = changed(party, match=changed(self.exhibition.match, seats=seats))
        self.pose()

    def pose(self, **changes: Any) -> None:
        assert self.party.match
        match = changed(self.party.match, **changes)
        self.party = changed(self.party, match=match)
        self.runner.pose(party=self.party, frame=replace(self.exhibition.frame, match=match))

    def step(self) -> None:
        self.exhibition.step()
        self.pose()

    def finish(self) -> None:
        world = self.exhibition.world
        for _ in range(to_ticks(600)):
            if not world.over:
                self.exhibition.step()
                world = self.exhibition.world
        assert self.party.match
        result = result_of(self.party.match, GAMES[self.party.game], world)
        self.party = with_result(fold(self.party, Ended(result)))
        self.pose()


def open_shell(home: Path, name: str = GENERALS[0]) -> Shell:
    options = Options(Profile(home), name, interface="127.0.0.1")

    def loading(shell: Shell) -> LoadingScreen:
        return LoadingScreen(shell, name_screen)

    return Shell(options, Speaker(muted=True), MemoryClipboard(), loading, MenuScreen, watch)
