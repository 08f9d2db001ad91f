"""How menus present a game."""

from collections.abc import Sequence
from itertools import groupby

from p2p_arena.games.game import AnyGame
from p2p_arena.games.registry import CLASSIC, GAMES, game_and_mode
from p2p_arena.ui.drawing.canvas import Canvas
from p2p_arena.ui.games.registry import PRESENTATIONS
from p2p_arena.ui.geometry import Rect


def seat_count(game: AnyGame) -> str:
    if game.min_seats != game.max_seats:
        return f"{game.min_seats}–{game.max_seats} players"
    return {0: "Everyone watches", 1: "1 player"}.get(game.max_seats, f"{game.max_seats} players")


def draw_emblem(canvas: Canvas, game: AnyGame, rect: Rect) -> None:
    canvas.rect(rect, canvas.theme.field, radius=8)
    side = min(rect.width, rect.height) * 0.85
    PRESENTATIONS[game.name].draw_emblem(canvas, Rect.around(*rect.centre, side, side))


def playable_games() -> list[AnyGame]:
    return [GAMES[name] for name in PRESENTATIONS]


def is_party_mode(game: AnyGame) -> bool:
    return game_and_mode(game.name)[1] != CLASSIC


def places_by_kind(games: Sequence[AnyGame], area: Rect, gap: int, widest: float) -> list[Rect]:
    """A row for the party modes, which come first, and one for the classic games."""
    places: list[Rect] = []
    for row, (_, kind) in enumerate(groupby(games, is_party_mode)):
        count, line = len(list(kind)), area.row(row, (area.height - gap) // 2, gap)
        width = min(widest, (line.width + gap) // count - gap)
        line = Rect.around(*line.centre, count * (width + gap) - gap, line.height)
        places += line.columns(count, gap)
    return places
