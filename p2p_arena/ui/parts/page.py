"""The frame that the screens below the main menu share: a title above, and a way back below."""

from dataclasses import replace

from p2p_arena.runtime.launch import MAX_IN_A_WINDOW
from p2p_arena.ui.drawing.backgrounds import paint_background
from p2p_arena.ui.drawing.canvas import Canvas
from p2p_arena.ui.geometry import SCREEN
from p2p_arena.ui.screen import Screen
from p2p_arena.ui.theme import BANNER, CONTROL_HEIGHT, GAP, MARGIN
from p2p_arena.ui.widgets.button import Button
from p2p_arena.ui.widgets.stepper import Stepper
from p2p_arena.ui.wording import counted

HEADER, _BELOW = SCREEN.inset(MARGIN).cut_top(80, GAP)
FOOTER, BODY = _BELOW.cut_bottom(CONTROL_HEIGHT, GAP)


def paint_page(canvas: Canvas, title: str) -> None:
    """For a layer."""
    paint_background(canvas)
    canvas.label(title, HEADER, BANNER)


def back_button(screen: Screen, label: str = "Main menu") -> Button:
    return Button("back", FOOTER.cut_left(176)[0], label, screen.back, icon="left")


def keyboard_stepper(screen: Screen, *, enabled: bool = True) -> Stepper[int]:
    """How many people this computer brings to a party. A spectator brings none."""

    def change(local: int) -> None:
        screen.shell.options = replace(screen.shell.options, local=local)

    return Stepper(
        "local",
        FOOTER.cut_right(336)[0],
        screen.shell.options.local,
        range(MAX_IN_A_WINDOW + 1),
        change,
        lambda count: f"{counted(count, 'player')} at this computer" if count else "Only watch",
        enabled=enabled,
    )
