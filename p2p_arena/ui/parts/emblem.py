"""How menus present a game."""

from p2p_arena.games.game import AnyGame
from p2p_arena.games.registry import GAMES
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
