"""Where the field and the console's controls are on the canvas."""

from p2p_arena.ui.games.presentation import CODE_SIDE, Areas
from p2p_arena.ui.geometry import SCREEN, Point, Rect
from p2p_arena.ui.theme import CONTROL_HEIGHT, GAP, ROW_HEIGHT, STEP

CONSOLE, FIELD = SCREEN.cut_bottom(96)

_ROW = Rect(GAP, CONSOLE.y + 12, CONSOLE.width - 2 * GAP, CONTROL_HEIGHT)
HEALTH, _ROW = _ROW.cut_left(152, GAP)
ANGLE, _ROW = _ROW.cut_left(112, GAP)
POWER, _ROW = _ROW.cut_left(192, GAP)
FUEL, _ROW = _ROW.cut_left(168, GAP)
FIRE, WEAPONS = _ROW.cut_right(112, GAP)

LESS_POWER, MORE_POWER = POWER.cut_left(ROW_HEIGHT)[0], POWER.cut_right(ROW_HEIGHT)[0]
DRIVE_LEFT, DRIVE_RIGHT = FUEL.cut_left(ROW_HEIGHT)[0], FUEL.cut_right(ROW_HEIGHT)[0]
WEAPON_SLOTS = WEAPONS.columns(4, STEP)
SWAP = Rect(HEALTH.x, HEALTH.bottom + 6, HEALTH.width, 24)
HINTS = SWAP._replace(width=CONSOLE.width - 2 * GAP)

AREAS = Areas(HINTS, HINTS, CONSOLE.inset(STEP, 1), Rect(FIELD.right - 208, GAP, 160, 24))
_CODE, _STRIP = CONSOLE.inset(GAP, 10).cut_right(CODE_SIDE, STEP)
_ID, _NEWS = _STRIP.cut_right(176, STEP)
AREAS_ON_TV = Areas(_NEWS.row(0, 32), _NEWS.row(1, 32, 12), _NEWS, _ID.inset(0, 22), _CODE)


def place(x: float, y: float) -> Point:
    """From the field to the canvas, or back."""
    return x, FIELD.bottom - y
