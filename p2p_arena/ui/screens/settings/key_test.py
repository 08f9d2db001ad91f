"""Each player's keys, lit while they are held."""

from p2p_arena.ui.controllers.gamepad import Gamepad
from p2p_arena.ui.controllers.keyboard import Keys
from p2p_arena.ui.controllers.schemes import Binding, Scheme, cap_word
from p2p_arena.ui.drawing.canvas import Canvas
from p2p_arena.ui.events import ControllerButton, FocusLost, Input, Key, KeyDown, KeyUp
from p2p_arena.ui.games.controls_help import draw_cap
from p2p_arena.ui.geometry import Rect
from p2p_arena.ui.theme import GAP, ROW_HEIGHT, STEP

_CAP = 6 * STEP


def _scheme(*keys: Key) -> Scheme:
    return Scheme("test", tuple(Binding("", (key,)) for key in keys))


_LETTERS = _scheme("W", "A", "S", "D", "SPACE")
_ARROWS = _scheme("UP", "LEFT", "DOWN", "RIGHT", "ENTER")
_PAD = ("UP", "LEFT", "DOWN", "RIGHT", "A")


class KeyTest:
    def __init__(self) -> None:
        self._held: set[Key] = set()

    def handle(self, event: Input) -> None:
        match event:
            case KeyDown(key):
                self._held.add(key)
            case KeyUp(key):
                self._held.discard(key)
            case ControllerButton(controller, button, down):
                self.handle((KeyDown if down else KeyUp)(f"{controller} {button}"))
            case FocusLost():
                self._held.clear()

    def caps(self, keys: Keys, player: int) -> list[tuple[str, bool]]:
        """Up, left, down, right and fire, each with whether it is held."""
        own = keys.laid_out(keys.layouts[player], _LETTERS, _ARROWS).bindings
        on_pad = (f"{Gamepad(player).id} {button}" for button in _PAD)
        return [
            (cap_word((key.caps or key.keys)[0]), not self._held.isdisjoint((*key.keys, button)))
            for key, button in zip(own, on_pad, strict=True)
        ]

    def draw(self, canvas: Canvas, keys: Keys, player: int, area: Rect) -> None:
        theme, pitch = canvas.theme, _CAP + STEP
        down = Rect.around(area.centre[0], area.y + pitch + _CAP / 2, _CAP, _CAP)
        fire = Rect(down.x - pitch, down.bottom + GAP, 2 * pitch + _CAP, ROW_HEIGHT)
        places = (down.shifted(0, -pitch), down.shifted(-pitch, 0), down, down.shifted(pitch, 0))
        for (word, held), cap in zip(self.caps(keys, player), (*places, fire), strict=True):
            if held:
                canvas.rect(cap, theme.accent.fade(0.7), radius=STEP, soft=24)
            draw_cap(canvas, word, cap.shifted(0, 3 * held), theme.accent if held else theme.text)
