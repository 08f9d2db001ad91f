"""The lobby's choice of game, settings and bots, as the host edits it."""

import math

from msgspec.structs import replace

from p2p_arena.games.settings import Option, Value, options_of
from p2p_arena.party.lobby.playable import PLAYABLE, Playable
from p2p_arena.party.lobby.requests import Configure
from p2p_arena.ui.screens.party.client import PartyClient
from p2p_arena.ui.screens.party.local_players import TRUST_SECONDS
from p2p_arena.ui.shell import Shell


class Choice:
    def __init__(self, shell: Shell, client: PartyClient) -> None:
        self._shell, self._client = shell, client
        self._asked: tuple[Configure | None, float] = (None, -math.inf)

    @property
    def current(self) -> Configure:
        asked, at = self._asked
        if asked and self._shell.lived - at < TRUST_SECONDS:
            return asked
        party = self._client.party
        return Configure(party.lobby.game, party.lobby.settings, party.lobby.bots)

    @property
    def editable(self) -> bool:
        return self._client.snapshot.hosting and not self._client.party.live_cup

    @property
    def game(self) -> Playable:
        return PLAYABLE[self.current.game]

    @property
    def options(self) -> dict[str, Option]:
        return options_of(self.game.settings)

    def value_of(self, name: str) -> Value | None:
        option = self.options.get(name)
        return self.current.settings.get(name, option.default) if option else None

    def change(self, **changes: object) -> None:
        asked = replace(self.current, **changes)
        self._asked = (asked, self._shell.lived)
        self._client.post(asked)

    def set(self, name: str, value: Value) -> None:
        self.change(settings=self.current.settings | {name: value})

    def choose(self, game: str) -> None:
        """With the settings that it last had."""
        if game != self.current.game:
            self.change(game=game, settings=self._client.party.lobby.settings_of(game))
