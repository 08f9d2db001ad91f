"""Each game with no seats has its own screen, in place of the match, pause and result screens."""

from collections.abc import Callable

from p2p_arena.ui.screen import Screen
from p2p_arena.ui.screens.party.client import PartyClient
from p2p_arena.ui.screens.party.roulette.screen import RouletteScreen
from p2p_arena.ui.shell import Shell

Opener = Callable[
    [Shell, PartyClient, Callable[[Screen | None], None], Callable[[], object]], Screen
]
"""It also takes a way to open or close a dialog, and the way out."""

OWN_SCREENS: dict[str, Opener] = {"roulette": RouletteScreen}
