"""Each game's presentation, by the game's name."""

from p2p_arena.ui.games.pong import PongPresentation
from p2p_arena.ui.games.presentation import AnyPresentation

PRESENTATIONS: dict[str, type[AnyPresentation]] = {
    "pong": PongPresentation,
}
