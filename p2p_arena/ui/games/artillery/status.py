"""The top of the screen: the round, the timer, the wind, and who has yet to lock in."""

import math

from p2p_arena.games.artillery.view import ArtilleryView, TurnStage
from p2p_arena.sim.core import TICKS_PER_SECOND
from p2p_arena.ui.drawing.canvas import Canvas
from p2p_arena.ui.drawing.typeface import width_of
from p2p_arena.ui.games.artillery.allegiance import Badge, badge_of, draw_badge
from p2p_arena.ui.games.artillery.layout import place
from p2p_arena.ui.games.scene import Scene
from p2p_arena.ui.geometry import Rect, ease_out
from p2p_arena.ui.theme import CAPTION, NOTE, STEP, STRONG, TITLE, WIDTH
from p2p_arena.ui.wording import counted

HURRY_SECONDS = 5

_MIDDLE, _Y = WIDTH / 2, 44
_PLATE = Rect.around(_MIDDLE, _Y, 400, 56)
_WING = 116
_CLEARANCE = 56
_WARNING_ROUNDS = 3


def seconds_left(view: ArtilleryView) -> int:
    return math.ceil(view.ticks_left / TICKS_PER_SECOND)


def draw_status(canvas: Canvas, scene: Scene[ArtilleryView], seat: int) -> None:
    """It gives way to a shell that passes through it or above it."""
    theme, view = canvas.theme, scene.current
    shells = [place(*t.shot.shell[:2]) for t in view.tanks if t.shot and t.shot.shell.flying]
    gap = min(
        (max(abs(x - _MIDDLE) - _PLATE.width / 2, y - _PLATE.bottom) for x, y in shells),
        default=_CLEARANCE,
    )
    with canvas.faded(max(0.2, min(1, gap / _CLEARANCE))):
        plate = _PLATE.inset(-2 * _wider(canvas), 0)
        canvas.rect(plate, theme.panel.fade(0.85), radius=28, border=theme.line)
        _draw_round(canvas, scene, seat)
        canvas.sketch(_draw_wind, view.wind, view.rules.strongest_wind)
        _draw_timer(canvas, view)
    if view.stage is TurnStage.AIMING and view.playing and len(view.tanks) > 1:
        canvas.sketch(_draw_awaited, _awaited(scene))


def _wider(canvas: Canvas) -> int:
    return 20 * canvas.theme.for_tv


def _draw_round(canvas: Canvas, scene: Scene[ArtilleryView], seat: int) -> None:
    theme, view, x = canvas.theme, scene.current, _MIDDLE - _WING - _wider(canvas)
    rules, colour = view.rules, canvas.theme.muted
    title, note = f"Round {view.round}", "Two teams" if rules.teams else "Free for all"
    if view.target:
        hits = scene.sealed.tanks[seat].hits
        title = counted(hits, "hit")
        note = f"Shot {view.round}" + f" of {rules.last_round}" * bool(rules.last_round)
    elif (rounds := rules.sudden_death_round - view.round) <= 0:
        note, colour = "Sudden death", theme.bad
    elif rounds <= _WARNING_ROUNDS:
        note, colour = f"Sudden death in {rounds}", theme.accent
    canvas.text(title, x, _Y - 10, STRONG, align="centre")
    canvas.text(note, x, _Y + 12, NOTE, colour, align="centre")


def _draw_wind(canvas: Canvas, wind: float, strongest: float) -> None:
    theme, x = canvas.theme, _MIDDLE + _WING + _wider(canvas)
    strength = min(10, round(10 * abs(wind) / strongest)) if strongest else 0
    canvas.text(f"Wind {strength}" if strength else "No wind", x, _Y - 10, STRONG, align="centre")
    for way in (-1, 1):
        for step in range(5):
            lit = way * wind > 0 and strength > 2 * step
            base, y = x + way * (4 + 11 * step), _Y + 12
            colour = theme.players[0] if lit else theme.line
            canvas.triangle((base, y - 5), (base, y + 5), (base + way * 8, y), colour)


def _draw_timer(canvas: Canvas, view: ArtilleryView) -> None:
    theme, seconds = canvas.theme, seconds_left(view)
    canvas.box(_MIDDLE, _Y, 72, 72, theme.field, radius=36, border=theme.line, border_width=5)
    if view.stage is not TurnStage.AIMING:
        whole = view.rules.turn_ticks // TICKS_PER_SECOND
        canvas.text(str(whole), _MIDDLE, _Y, TITLE, theme.faint, align="centre")
        return
    hurry = seconds <= HURRY_SECONDS and view.playing
    colour = theme.bad if hurry else theme.accent
    sweep = math.tau * view.ticks_left / view.rules.turn_ticks
    canvas.ring(_MIDDLE, _Y, 36, 5, colour, start=-math.pi / 2 - sweep, sweep=sweep)
    beat = ease_out(3 * (seconds - view.ticks_left / TICKS_PER_SECOND)) if hurry else 1
    ink = colour if hurry else theme.text
    canvas.text(str(seconds), _MIDDLE, _Y, TITLE, ink, align="centre", zoom=1.3 - 0.3 * beat)


def _awaited(scene: Scene[ArtilleryView]) -> tuple[tuple[str, Badge], ...]:
    """Of too many to name, it has only the badges."""
    alone, names = () if scene.for_the_room else scene.own_seats, scene.short_names(104)
    seats = [*filter(scene.current.awaits, range(len(names)))]
    named = len(seats) <= (4 if scene.crowded or scene.theme.for_tv else 8)
    return tuple(
        ("You" if alone == (seat,) else names[seat] * named, badge_of(scene, seat))
        for seat in seats
    )


def _draw_awaited(canvas: Canvas, awaited: tuple[tuple[str, Badge], ...]) -> None:
    theme, y, lead = canvas.theme, _Y + 56, "Aiming"
    font, height = theme.legible(CAPTION), theme.legible(CAPTION).size + STEP
    widths = [round(width_of(name, font)) + 36 if name else 18 for name, _ in awaited]
    x = round(_MIDDLE - (width_of(lead, font) + sum(widths) + STEP * len(widths)) / 2)
    x += round(canvas.text(lead, x, y, NOTE, theme.muted)) + STEP
    for (name, badge), width in zip(awaited, widths, strict=True):
        if name:
            pill, edge = Rect(x, y - height / 2, width, height), badge.colour.fade(0.6)
            canvas.rect(pill, theme.panel.fade(0.85), radius=height / 2, border=edge)
        draw_badge(canvas, badge, x + (14 if name else 9), y)
        canvas.text(name, x + 27, y, font)
        x += width + STEP
