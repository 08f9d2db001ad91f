"""The real web server and phones' page, with a posed party behind them in place of a peer."""

from dataclasses import replace
from random import Random
from threading import RLock
from typing import Any

from p2p_arena.games.touch import Touch
from p2p_arena.lan.addresses import Interfaces
from p2p_arena.party.decide import decide
from p2p_arena.party.entries import Acted, Action
from p2p_arena.party.fold import fold
from p2p_arena.party.state import Party
from p2p_arena.peer.api.commands import Command, Steer
from p2p_arena.peer.api.snapshot import Snapshot
from p2p_arena.runtime.website import Website
from p2p_arena.ui.phone_page.files import page_files

LOBBY_ID = "W4R-9TZ"


class PosedSite:
    """It serves phones at the party's first member, and grants what they ask as a host would."""

    def __init__(self, address: str, party: Party) -> None:
        self.snapshot = Snapshot(party.term.host, "live", LOBBY_ID, party=party)
        self.touches: list[Touch] = []
        self.website, self._lock = Website(Interfaces(address, (address,))), RLock()
        self.website.serve_phones(
            page_files(), lambda: self.snapshot, self.post, lambda _: None, unattended=False
        )
        self.url = self.website.phone_urls(LOBBY_ID)[0]

    @property
    def party(self) -> Party:
        assert self.snapshot.party
        return self.snapshot.party

    def pose(self, **changes: Any) -> None:
        with self._lock:
            self.snapshot = replace(self.snapshot, **changes)

    def post(self, command: Command) -> None:
        if isinstance(command, Steer):
            self.touches.append(command.touch)
        elif isinstance(command, Action):
            with self._lock:
                host = self.party.roster.members[0]
                outcome = decide(self.party, host, command, Random(len(self.party.play.results)), 0)
                self.pose(party=fold(self.party, Acted(host.id, 0, outcome)))

    def close(self) -> None:
        self.website.close()
