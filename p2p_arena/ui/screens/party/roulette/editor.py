"""The next raffle's names, logo and settings, as the host changes them and the disk keeps them."""

from time import perf_counter
from typing import Any, TypeVar

from p2p_arena.games.lineup import MIN_ENTRANTS, Entrants, Lineup, Picture
from p2p_arena.games.roulette.game import RouletteSettings
from p2p_arena.games.settings import Chosen
from p2p_arena.party.entries import Action
from p2p_arena.party.lobby.requests import Configure
from p2p_arena.party.match.requests import Start
from p2p_arena.party.raffle.entries import next_lineup
from p2p_arena.party.raffle.requests import SetEntrants, SetPicture
from p2p_arena.party.text import isolated
from p2p_arena.sim.core import Seconds
from p2p_arena.store.lineup import LineupFile
from p2p_arena.ui.screens.party.client import PartyClient
from p2p_arena.ui.shell import Shell

Value = TypeVar("Value")

_TRUST_SECONDS = 2.0


def obstacle_to(lineup: Lineup, winners: int) -> str:
    if len(lineup.entrants) < MIN_ENTRANTS:
        return "A raffle needs at least two names"
    return f"{winners} winners need as many different names" * (winners > len(lineup.tickets))


class Editor:
    def __init__(self, shell: Shell, client: PartyClient) -> None:
        self._shell, self._client = shell, client
        self._file = LineupFile(shell.options.profile.folder)
        self._asked: dict[str, tuple[Any, Seconds]] = {}
        self._lineup = Lineup(())
        party, kept = client.party, self._file.kept
        if client.snapshot.hosting and not party.playing:
            if client.local and party.raffle.entrants is None:
                self.set_entrants(kept.entrants)
            if kept.picture and not party.raffle.picture:
                self.set_picture(kept.picture)
        self._warn()

    @property
    def lock(self) -> str:
        """Why nothing can be changed now, if it cannot."""
        snapshot, party = self._client.snapshot, self._client.party
        if not snapshot.hosting:
            return f"{isolated(party.roster.name_of(party.term.host))} runs the raffle"
        if party.playing:
            return "Locked during a raffle"
        match = snapshot.frame and snapshot.frame.match
        return "Reset to make changes" if match and match.lineup and not match.reset else ""

    @property
    def lineup(self) -> Lineup:
        party = self._client.party
        logged = next_lineup(party.raffle, party.roster).entrants
        now = Lineup(self._now("entrants", logged), self._now("picture", party.raffle.picture))
        # The same object keeps what it has worked out about a long list.
        if now != self._lineup:
            self._lineup = now
        return self._lineup

    @property
    def obstacle(self) -> str:
        """Why no raffle can start with this list and these settings, if none can."""
        return obstacle_to(self.lineup, self.settings.winners)

    @property
    def settings(self) -> RouletteSettings:
        own = RouletteSettings.__struct_fields__
        chosen: dict[str, Any] = {k: v for k, v in self._chosen.items() if k in own}
        return RouletteSettings(**chosen)

    @property
    def follows_roster(self) -> bool:
        return self._client.party.raffle.entrants is None

    @property
    def last_list(self) -> Entrants:
        return self._file.kept.party_entrants or self._file.kept.entrants

    @property
    def _chosen(self) -> Chosen:
        return self._now("settings", self._client.party.lobby.settings)

    def set_entrants(self, entrants: Entrants) -> None:
        self._ask("entrants", entrants, SetEntrants(entrants))
        self._keep(**{"entrants" if self._client.local else "party_entrants": entrants})

    def follow_roster(self) -> None:
        self._asked.pop("entrants", None)
        self._client.post(SetEntrants(None))

    def set_picture(self, picture: Picture | None) -> None:
        self._ask("picture", picture, SetPicture(picture))
        self._keep(picture=picture)

    def set(self, name: str, value: int) -> None:
        party, chosen = self._client.party, self._chosen | {name: value}
        self._ask("settings", chosen, Configure(party.lobby.game, chosen, party.lobby.bots))

    def start(self) -> None:
        """A list from the command line is kept once it has been used."""
        if self._client.local:
            self._keep(entrants=self.lineup.entrants, picture=self.lineup.picture)
        self._client.post(Start())

    def _ask(self, what: str, value: object, action: Action) -> None:
        self._asked[what] = (value, perf_counter())
        self._client.post(action)

    def _now(self, what: str, logged: Value) -> Value:
        """What was just asked for counts already, or a quick second change would undo it."""
        asked: Value
        asked, at = self._asked.get(what, (logged, 0))
        return asked if perf_counter() - at < _TRUST_SECONDS else logged

    def _keep(self, **changes: Any) -> None:
        self._file.keep(**changes)
        self._warn()

    def _warn(self) -> None:
        while self._file.warnings:
            self._shell.toast(self._file.warnings.pop(0))
