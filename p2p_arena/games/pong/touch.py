"""Pong on a phone: the paddle goes to where the thumb is on a slider."""

from p2p_arena.games.pong.view import PongKey, PongView
from p2p_arena.games.touch import Panel, Slider, Touch


class PongTouch:
    def __init__(self, seat: int) -> None:
        self._seat = seat

    def panel(self, view: PongView) -> Panel:
        side = "right" if self._seat else "left"
        return Panel((Slider("Slide to move your paddle"),), f"You are on the {side}")

    def word(self, view: PongView, touch: Touch) -> int:
        paddle = view.paddles[self._seat]
        if touch.slider is None:
            return 0
        gap = touch.slider * (view.half_height - paddle.half_length) - paddle.y
        if abs(gap) < 0.6 * paddle.speed:
            return 0
        return PongKey.UP if gap > 0 else PongKey.DOWN
