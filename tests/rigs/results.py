"""Results of matches that nobody played."""

from p2p_arena.games.game import Placing
from p2p_arena.party.match.types import Finisher, Result

AWKWARD_NAMES = ["=1+1", "@SUM(A1)", "[red]x[/red]", "<b>{x}</b>", "../../a\\b", 'a";=1,"b']


def result_with(scores, number=0, game="pong"):
    """From each name's score. A name that starts with `Bot` is a bot's."""
    finishers = tuple(
        Finisher(
            f"{'bot' if name.startswith('Bot') else 'a' * 12}/{n}", name, Placing(n, score, {})
        )
        for n, (name, score) in enumerate(scores.items())
    )
    return Result(f"{number:016x}", game, 1_700_000_000 + number, 600, 0, finishers)
